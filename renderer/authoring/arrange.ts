import { MathUtils, Matrix4, Vector3 } from 'three';
import { InputError } from '../../engine/errors.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import { IDENTITY } from '../../engine/scene/evaluation/transform.ts';
import { objectKey } from '../../engine/scene/keys.ts';
import type { Vec3 } from '../../engine/scene/scene.ts';
import { count } from '../../engine/scene/wording.ts';
import { clipOf, copyObjects, type Source } from './clip.ts';
import { type Change, nameMaker, type Outcome, setFields } from './fields.ts';
import { carried } from './structure.ts';

export const MAX_COPIED_OBJECTS = 100_000;

export interface Arrangement {
  pattern: 'scatter' | 'grid' | 'line' | 'circle';
  /** The original is one of them. */
  count: number;
  /** Metres between neighbours: on average, in a scatter. */
  spacing: number;
  /** The most degrees that a copy is turned by at random, either way about the vertical. */
  turn: number;
  /** The most that a copy's size differs by, as a fraction. */
  sizeSpread: number;
  seed: number;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** X and Z from the original, and the heading in radians. */
function spotOf({ pattern, count, spacing }: Arrangement, index: number, random: () => number): Vec3 {
  if (pattern === 'line') return [index * spacing, 0, 0];
  if (pattern === 'grid') {
    const columns = Math.ceil(Math.sqrt(count));
    return [(index % columns) * spacing, -Math.floor(index / columns) * spacing, 0];
  }
  if (pattern === 'circle') {
    const [radius, angle] = [spacing / 2 / Math.sin(Math.PI / count), (2 * Math.PI * index) / count];
    return [radius * Math.sin(angle), radius * (Math.cos(angle) - 1), angle];
  }
  // A sunflower's spiral, shaken: no pattern shows, and no two copies come very close.
  const [radius, angle] = [spacing * Math.sqrt((index + 0.5) / Math.PI), index * GOLDEN_ANGLE];
  const shake = (): number => 0.3 * spacing * random();
  return [radius * Math.cos(angle) + shake(), radius * Math.sin(angle) + shake(), 0];
}

/** Instances of the selected objects on the level, in a new group. They turn and grow about `pivot`. */
export function arrange(scene: Sections, sources: readonly Source[], pivot: Vec3, plan: Arrangement): Outcome {
  const clip = clipOf(scene, sources);
  if (clip.roots.length === 0) throw new InputError('Select the objects to make instances of.');
  const total = (plan.count - 1) * Object.keys(clip.objects).length;
  if (total > MAX_COPIED_OBJECTS) {
    throw new InputError(`That makes ${count(total)} objects, and the limit is ${count(MAX_COPIED_OBJECTS)} at once.`);
  }
  MathUtils.seededRandom(plan.seed);
  const random = (): number => 2 * MathUtils.seededRandom() - 1;
  const freeName = nameMaker(scene.objects);
  const parent = freeName(`${clip.roots[0].name} instances`);
  const toPivot = new Matrix4().makeTranslation(new Vector3(...pivot).negate());
  const copies = Array.from({ length: plan.count - 1 }, (_, index) => {
    const [x, z, heading] = spotOf(plan, index + 1, random);
    const move = new Matrix4()
      .makeRotationY(heading + MathUtils.degToRad(plan.turn) * random())
      .scale(new Vector3().setScalar(1 + plan.sizeSpread * random()))
      .setPosition(pivot[0] + x, pivot[1], pivot[2] + z)
      .multiply(toPivot);
    return copyObjects(clip, freeName, (root, parentMatrix) => {
      const from = move.clone().multiply(new Matrix4().fromArray(parentMatrix)).elements;
      return { ...carried(root, from, IDENTITY), parent };
    }).changes;
  });
  const holder: Change = [['objects', parent], {}];
  return { scene: setFields(scene, [holder, ...copies.flat()]), selection: [objectKey(parent)] };
}
