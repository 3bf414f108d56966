/** Builds the tree that `shaders/library/light_tree.wgsl` walks. */
import { Box3, Vector3 } from 'three';
import type { Vec3 } from '../scene/scene.ts';
import type { Emitter } from './emitters.ts';
import { relativeTo } from './light-table.ts';

const NO_EMITTER = 0xffff_ffff;
const HAS_AREA_LIGHT = 0x8000_0000;
/** A sort key is an emitter's place along an axis, and below that its number. */
const PLACES = 2 ** 22;
const NUMBERS = 2 ** 30;

export interface LightTree {
  /** Its nodes, then its runs of triangles, then each leaf's emitter and each emitter's leaf. */
  rows: Uint32Array;
  leaves: number;
  runs: number;
  power: number;
}

const [scratch, scratchBits] = ((floats) => [floats, new Uint32Array(floats.buffer)])(new Float32Array(1));

/** A float's upper 16 bits, rounded up. */
function shortFloat(value: number): number {
  scratch[0] = value;
  return (scratchBits[0] + 0xffff) >>> 16;
}

/** `emitters` are the lights, then the runs. Halving their number at each level makes a tree that needs no links. */
export function buildLightTree(emitters: readonly Emitter[], origin: Vec3): LightTree {
  const shines = ({ power }: Emitter): boolean => power > 0 && power < Infinity;
  const order = Float64Array.from(emitters.flatMap((emitter, i) => (shines(emitter) ? i : [])));
  const power = order.reduce((sum, i) => sum + emitters[i].power, 0);
  const leaves = 2 ** Math.ceil(Math.log2(Math.max(order.length, 1)));
  const runs = emitters.flatMap(({ run }) => run ?? []);
  const links = 8 * leaves + runs.length;
  const rows = new Uint32Array(links + 4 * Math.ceil((leaves + emitters.length) / 4));
  const floats = new Float32Array(rows.buffer);
  rows.set(runs, 8 * leaves);
  rows.fill(NO_EMITTER, links, links + leaves);
  // One that does not shine points at a leaf with no power if there is one; it is never met with light either way.
  rows.fill(2 * leaves - 1, links + leaves);

  const centres = emitters.map(({ box }) => box.getCenter(new Vector3()));
  const [box, size] = [new Box3(), new Vector3()];
  const fill = (node: number, members: Float64Array): void => {
    if (members.length === 0) return;
    let [sum, hasArea] = [0, false];
    box.makeEmpty();
    for (const i of members) {
      box.union(emitters[i].box);
      sum += emitters[i].power;
      hasArea ||= emitters[i].hasArea ?? false;
    }
    floats.set(relativeTo(origin, box.getCenter(size).toArray()), 4 * node);
    const radius = box.getSize(size).length() / 2;
    rows[4 * node + 3] = (hasArea ? HAS_AREA_LIGHT : 0) | (shortFloat(radius) << 16) | shortFloat(sum / power);
    if (node >= leaves) {
      rows[links + node - leaves] = members[0];
      rows[links + leaves + members[0]] = node;
      return;
    }
    const axis = size.x >= Math.max(size.y, size.z) ? 'x' : size.y >= size.z ? 'y' : 'z';
    const placeOf = (i: number): number => Math.floor((PLACES * (centres[i][axis] - box.min[axis])) / size[axis]) || 0;
    const sorted = members
      .map((i) => placeOf(i) * NUMBERS + i)
      .sort()
      .map((key) => key % NUMBERS);
    const half = Math.ceil(sorted.length / 2);
    fill(2 * node, sorted.subarray(0, half));
    fill(2 * node + 1, sorted.subarray(half));
  };
  fill(1, order);
  return { rows, leaves, runs: runs.length / 4, power };
}
