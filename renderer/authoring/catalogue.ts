import { Box3, MathUtils, Vector3 } from 'three';
import type { LightEntry, Sections } from '../../engine/scene/document/schema/document.ts';
import type { SceneObject } from '../../engine/scene/document/schema/objects.ts';
import type { LightRig } from '../../engine/scene/presets/index.ts';
import type { Camera } from '../../engine/scene/scene.ts';
import { addEntry, tidy, tidyVector } from './adding.ts';
import { nameMaker, type Outcome, setFields } from './fields.ts';

/** Each with the height of its origin when it stands on the ground. A flat one lies just above that. */
export const SHAPES = {
  box: 0.5,
  sphere: 0.5,
  cylinder: 0.5,
  cone: 0.5,
  capsule: 0.5,
  torus: 0.125,
  knot: 0.25,
  plane: 0.001,
  disc: 0.001,
};

export const LIGHT_NAMES = {
  directional: 'Sun',
  point: 'Point light',
  spot: 'Spot light',
  rectangle: 'Area light',
  sphere: 'Sphere light',
} satisfies Record<LightEntry['type'], string>;

/** It shows a white surface as about white. */
const LUX = 3;

const STRIDES = [0, 1, -1, 2, -2, 3, -3];

const onGrid = (point: Vector3, size: number): Vector3 =>
  point
    .divideScalar(size / 10)
    .round()
    .multiplyScalar(size / 10);

/** Where new things go: amid the view, on the ground if that is near, at a power of ten of a metre that suits it. */
function spotIn({ eye, target, orthographicHeight }: Camera): { at: Vector3; size: number } {
  const at = new Vector3(...target);
  const reach = orthographicHeight === undefined ? at.distanceTo(new Vector3(...eye)) : 1.5 * orthographicHeight;
  const size = 10 ** Math.round(Math.log10(reach / 6));
  if (Math.abs(at.y) < reach / 3) at.y = 0;
  return { at: onGrid(at, size), size };
}

/** It steps aside, to the viewer's right and left in turn, from objects that stand there already. */
function standing({ objects = {} }: Sections, view: Camera, height: number): SceneObject {
  const { at, size } = spotIn(view);
  const stride = new Vector3().setFromSphericalCoords(1.3 * size, Math.PI / 2, azimuthOf(view) + Math.PI / 2);
  const others = Object.values(objects).flatMap(({ position, parent }) =>
    position && !parent ? new Vector3(...position) : [],
  );
  const spots = STRIDES.map((strides) => onGrid(at.clone().addScaledVector(stride, strides), size));
  const { x, y, z } = spots.find((spot) => others.every((other) => other.distanceTo(spot) > size)) ?? at;
  return { position: tidyVector([x, y + height * size, z]), ...(size !== 1 && { scale: size }) };
}

export const addShape = (scene: Sections, shape: keyof typeof SHAPES, view: Camera): Outcome =>
  addEntry(scene, 'objects', shape[0].toUpperCase() + shape.slice(1), {
    shape,
    ...standing(scene, view, SHAPES[shape]),
  });

export const addEmpty = (scene: Sections, view: Camera): Outcome =>
  addEntry(scene, 'objects', 'Group', { position: tidyVector(spotIn(view).at.toArray()) });

/** Under everything, and far wider than the view. */
export function addShadowCatcher(scene: Sections, view: Camera, lowest: number): Outcome {
  const { at, size } = spotIn(view);
  const material = nameMaker(scene.materials)('Shadow catcher');
  const entry = { baseColor: [0.5, 0.5, 0.5], roughness: 1, shadowCatcher: true };
  return addEntry(setFields(scene, [[['materials', material], entry]]), 'objects', 'Shadow catcher', {
    shape: { type: 'plane', size: 50 * size },
    position: tidyVector([at.x, lowest + SHAPES.plane * size, at.z]),
    material,
  });
}

const azimuthOf = ({ eye, target }: Camera): number => Math.atan2(eye[0] - target[0], eye[2] - target[2]);

/** Above and to the left of the viewer, aimed at the middle of the view and bright enough to matter there. */
export function lightFor(type: LightEntry['type'], view: Camera): LightEntry {
  const { at, size } = spotIn(view);
  const from = new Vector3().setFromSphericalCoords(1, Math.PI / 4, azimuthOf(view) - Math.PI / 3);
  const direction = tidyVector(from.clone().negate().toArray());
  if (type === 'directional') return { type, direction, intensity: LUX, angle: 1 };
  const distance = 1.7 * size;
  const placed = {
    position: tidyVector(at.addScaledVector(from, distance).toArray()),
    intensity: tidy(LUX * distance ** 2),
  };
  if (type === 'point') return { type, ...placed };
  if (type === 'sphere') return { type, ...placed, radius: tidy(size / 5) };
  if (type === 'spot') return { type, ...placed, direction, innerCone: 20, outerCone: 30 };
  return { type, ...placed, direction, size: [size, size] };
}

/** Another type of light in the same place. Candela and lux do not compare, so to or from a sun the intensity is new. */
export function asLight(old: LightEntry, type: LightEntry['type'], view: Camera): LightEntry {
  const fresh = lightFor(type, view);
  const isSameUnit = (old.type === 'directional') === (type === 'directional');
  const kept = Object.entries(old).filter(([field]) =>
    field === 'intensity' ? isSameUnit : ['color', 'hidden', 'locked'].includes(field) || field in fresh,
  );
  return { ...fresh, ...Object.fromEntries(kept), type } as LightEntry;
}

export const addLight = (scene: Sections, type: LightEntry['type'], view: Camera): Outcome =>
  addEntry(scene, 'lights', LIGHT_NAMES[type], lightFor(type, view));

/** The rig takes the place of the document's lights and environment. With no subject, it lights the middle of the view. */
export function applyRig(scene: Sections, rig: LightRig, view: Camera, subject: Box3): Sections {
  const target = new Vector3(...view.target);
  const side = new Vector3().setScalar(target.distanceTo(new Vector3(...view.eye)) / 3);
  const { min, max } =
    subject.min.distanceTo(subject.max) > 0 && !subject.isEmpty()
      ? subject
      : new Box3().setFromCenterAndSize(target, side);
  const fitted = rig.fit({ min: min.toArray(), max: max.toArray() }, MathUtils.radToDeg(azimuthOf(view)));
  return { ...scene, ...fitted };
}
