import type { Instance, Mesh } from '../scene/scene.ts';
import { deforms, isPresent, primitiveCount } from './geometries.ts';

/**
 * Picks the instances whose triangles go into one world-space tree, which traces much faster than overlapping trees
 * do. A static mesh used once costs nothing to merge. Others are copied, the cheapest first, while the extra triangles
 * stay within `copyBudget`.
 */
export function chooseMerged(
  instances: readonly Instance[],
  copyBudget: number,
): { users: Instance[]; copies: number } {
  const byMesh = new Map<Mesh, Instance[]>();
  for (const instance of instances) {
    if (instance.animated || deforms(instance) || !isPresent(instance)) continue;
    const group = byMesh.get(instance.mesh);
    if (group) group.push(instance);
    else byMesh.set(instance.mesh, [instance]);
  }
  let copies = 0;
  const users = [...byMesh]
    .filter(([mesh]) => mesh.geometries.every(({ kind }) => kind === 'triangles'))
    .map(([mesh, group]) => ({ group, cost: (group.length - 1) * primitiveCount(mesh) }))
    .sort((a, b) => a.cost - b.cost)
    .flatMap(({ group, cost }) => {
      if (copies + cost > copyBudget) return [];
      copies += cost;
      return group;
    });
  return { users, copies };
}
