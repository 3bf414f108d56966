import { mat4d } from 'wgpu-matrix';
import type { Instance, Matrix, Mesh } from '../scene/scene.ts';

export function primitiveCount(mesh: Mesh): number {
  return mesh.geometries.reduce(
    (sum, geometry) => sum + (geometry.kind === 'boxes' ? geometry.boxes.length / 6 : geometry.indices.length / 3),
    0,
  );
}

export const determinant = (transform: Matrix): number => mat4d.determinant(transform as number[]);

export const isDropped = ({ subMeshes }: Instance): boolean => subMeshes.every(({ dropped }) => dropped);

export function isInvertible(transform: Matrix): boolean {
  return Number.isFinite(1 / determinant(transform)) && transform.every(Number.isFinite);
}

/**
 * Picks the instances whose triangles go into one world-space tree, which traces much faster than overlapping trees
 * do. A static mesh used once costs nothing to merge. Others are copied, the cheapest first, while the extra triangles
 * stay within `copyBudget`.
 */
export function chooseMerged(instances: readonly Instance[], copyBudget: number): Instance[] {
  const users = new Map<Mesh, Instance[]>();
  for (const instance of instances) {
    const { mesh, animated, transform } = instance;
    if (
      animated ||
      isDropped(instance) ||
      !isInvertible(transform) ||
      mesh.geometries.some(({ kind }) => kind === 'boxes')
    )
      continue;
    const group = users.get(mesh) ?? [];
    users.set(mesh, group);
    group.push(instance);
  }
  const groups = [...users].map(([mesh, group]) => ({ group, copies: (group.length - 1) * primitiveCount(mesh) }));
  let spent = 0;
  return groups
    .sort((a, b) => a.copies - b.copies)
    .flatMap(({ group, copies }) => {
      spent += copies;
      return spent <= copyBudget ? group : [];
    });
}
