import type { Geometry, Instance, Matrix, Mesh } from '../scene/scene.ts';
import { BOX_SIZE } from './boxes.ts';

export const countOf = (geometry: Geometry): number =>
  geometry.kind === 'boxes' ? geometry.boxes.length / BOX_SIZE : geometry.indices.length / 3;

export const primitiveCount = (mesh: Mesh): number => mesh.geometries.reduce((sum, each) => sum + countOf(each), 0);

export const canDeform = (geometry: Geometry): boolean =>
  geometry.kind === 'triangles' && Boolean(geometry.skin || geometry.morphTargets?.length);

export const deforms = ({ deformation, mesh }: Instance): boolean =>
  deformation !== undefined && mesh.geometries.some(canDeform);

export const isDropped = ({ subMeshes }: Instance): boolean => subMeshes.every(({ dropped }) => dropped);

export const determinant = (m: Matrix): number =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);

export function isInvertible(m: Matrix): boolean {
  const volume = determinant(m);
  return Number.isFinite(volume + 1 / volume + m[12] + m[13] + m[14]);
}

/** Whether any ray can meet it. */
export const isPresent = (instance: Instance): boolean => !isDropped(instance) && isInvertible(instance.transform);

export const sameMatrix = (a: Matrix, b: Matrix): boolean => a === b || a.every((value, i) => value === b[i]);
