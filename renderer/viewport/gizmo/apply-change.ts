import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { axisOf, localTransform, matrixOf } from '../../../engine/scene/evaluation/transform.ts';
import type { Camera, Light, Vec3 } from '../../../engine/scene/scene.ts';
import type { Piece } from '../../worker/scene-queries.ts';
import type { Change, Frame } from './pull.ts';

/** A piece after a change, and the fields of the document that make it so. */
export interface Changed {
  piece: Piece;
  fields: Record<string, unknown>;
}

/** Drops the noise that matrices leave in the last digits, so that fields and files read well. */
export const clean = (value: number): number => Number(Number(value.toFixed(9)).toPrecision(10)) + 0;
export const cleanVector = ([x, y, z]: Vec3 | Vector3): [number, number, number] => [clean(x), clean(y), clean(z)];

const pointAfter = ({ matrix }: Change, point: Vec3): Vec3 => cleanVector(new Vector3(...point).applyMatrix4(matrix));
const vectorAfter = ({ matrix }: Change, vector: Vec3 | Vector3): Vector3 =>
  new Vector3(...vector).applyMatrix3(new Matrix3().setFromMatrix4(matrix));

function changeObject(piece: Piece, change: Change): Changed {
  const { transform, parentMatrix } = piece;
  // Not from its world matrix, which holds any spin, and does not say which axis is the mirrored one.
  const placed = new Matrix4()
    .fromArray(parentMatrix)
    .multiply(new Matrix4().fromArray(matrixOf({ ...transform, scale: 1 })));
  const local = localTransform(parentMatrix, placed.clone().premultiply(change.matrix).elements, transform.rotation);
  const [position, rotation] = [cleanVector(local.position), cleanVector(local.rotation)];
  // Each of the object's own axes stretches by as much as the change stretches it, which never shears.
  const scale = transform.scale.map((part, axis) =>
    clean(part * vectorAfter(change, axisOf(placed.elements, axis as 0 | 1 | 2)).length()),
  ) as [number, number, number];
  const isInPlace = position.every((part, axis) => part === clean(transform.position[axis]));
  const fields = {
    ...(!isInPlace && { position }),
    ...{ move: {}, rotate: { rotation }, scale: { scale } }[change.operation],
  };
  return { piece: { ...piece, transform: { ...transform, ...fields } }, fields };
}

function changeLight(piece: Piece, light: Light, change: Change): Changed {
  const { operation } = change;
  const { type, radius, sides } = light;
  const position = pointAfter(change, light.position);
  const direction = operation === 'rotate' ? cleanVector(vectorAfter(change, light.direction)) : light.direction;
  const [across, along] = sides?.map((side) => vectorAfter(change, side)) ?? [];
  const fields: Changed['fields'] = type === 'directional' ? {} : { position };
  if (operation === 'rotate' && type !== 'point' && type !== 'sphere') fields.direction = direction;
  if (operation === 'rotate' && along) fields.up = cleanVector(along.clone().normalize());
  if (operation === 'scale' && along) fields.size = [clean(across.length()), clean(along.length())];
  const growth = operation === 'scale' ? Math.cbrt(Math.abs(change.matrix.determinant())) : 1;
  if (radius && operation === 'scale') fields.radius = clean(radius * growth);
  const shape = { radius: radius && radius * growth, sides: along && ([across.toArray(), along.toArray()] as const) };
  return { piece: { ...piece, light: { ...light, ...shape, position, direction } }, fields };
}

function changeCamera(piece: Piece, camera: Camera, change: Change): Changed {
  const isTurned = change.operation === 'rotate';
  const [eye, target] = [pointAfter(change, camera.eye), pointAfter(change, camera.target)];
  const up = isTurned ? cleanVector(vectorAfter(change, camera.up)) : camera.up;
  const fields = { eye, target, ...(isTurned && { up }) };
  return { piece: { ...piece, camera: { ...camera, ...fields } }, fields };
}

export function applyChange(piece: Piece, change: Change): Changed {
  const worldMatrix = new Matrix4().fromArray(piece.worldMatrix).premultiply(change.matrix).elements;
  const placed = { ...piece, worldMatrix, anchor: piece.anchor && pointAfter(change, piece.anchor) };
  if (piece.path[0] === 'lights' && piece.light) return changeLight(placed, piece.light, change);
  if (piece.path[0] === 'cameras' && piece.camera) return changeCamera(placed, piece.camera, change);
  return changeObject(placed, change);
}

/** Amid the pieces, and if `isLocal` turned as the last of them. Undefined if none has a place, as a sun has not. */
export function frameOf(pieces: readonly Piece[], isLocal: boolean): Frame | undefined {
  const anchors = pieces.flatMap(({ anchor }) => (anchor ? [new Vector3(...anchor)] : []));
  if (anchors.length === 0) return undefined;
  const origin = anchors.reduce((sum, anchor) => sum.add(anchor), new Vector3()).divideScalar(anchors.length);
  return { origin, axes: isLocal ? turnOf(pieces[pieces.length - 1]) : new Quaternion() };
}

function turnOf({ worldMatrix }: Piece): Quaternion {
  const square = new Matrix4().lookAt(axisOf(worldMatrix, 2), new Vector3(), axisOf(worldMatrix, 1));
  return new Quaternion().setFromRotationMatrix(square);
}
