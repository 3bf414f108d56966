/** Builds the trees that an arrangement calls for and the last one lacked. */
import { deformedBox } from '../scene/evaluation/deformation.ts';
import type { Instance, Matrix, Mesh, Vec3 } from '../scene/scene.ts';
import { type Arrangement, type Batch, isBatch, meshOf, type Owner } from './arrangement.ts';
import { type BottomLevel, buildBottomLevels, type Contents, relocate, slotCount } from './bottom-level.ts';
import { copyBox } from './boxes.ts';
import { deforms, primitiveCount, sameMatrix } from './geometries.ts';
import { Link, NODE_ROWS } from './node-format.ts';
import { WORLD_ORIGIN } from './origin.ts';
import type { BuildThreads } from './threads.ts';
import { type BoundLink, TopLevel } from './top-level.ts';

export type Levels = ReadonlyMap<Owner, BottomLevel>;

export interface TreeLayout extends Arrangement {
  /** In the order of the buffers. The top level's nodes follow theirs. */
  levels: Levels;
  top: TopLevel;
  root: number;
}

/** Covers the rounding of a ray's transform into object space, as a share of the coordinates involved. */
const INSTANCE_PADDING = 2 ** -20;
/** Covers the rounding of a deformation, likewise. */
const DEFORMATION_PADDING = 2 ** -16;

/** For all tracers, and for as long as the mesh or the batch is in use: bringing an object back builds nothing. */
const built = new WeakMap<Mesh | Batch, Promise<BottomLevel>>();
/** Variants that are traced side by side mostly have the same triangles, and need not each build their tree. */
let latestBatch: WeakRef<Batch> | undefined;

const sourceOf = (owner: Owner): Mesh | Batch => (isBatch(owner) ? owner : meshOf(owner));

export const primitivesIn = (owner: Owner): number =>
  isBatch(owner) ? owner.primitives : primitiveCount(meshOf(owner));

/** Builds what is missing, and gives each owner's tree, wherever it lies now. */
export function buildLevels(owners: readonly Owner[], threads?: BuildThreads): Promise<BottomLevel[]> {
  const twin = latestBatch?.deref();
  for (const batch of owners.filter(isBatch).filter((each) => !built.has(each))) {
    const level = twin && isSameBatch(twin, batch) && built.get(twin);
    if (level) built.set(batch, level);
    latestBatch = new WeakRef(batch);
  }
  const missing = [...new Set(owners.map(sourceOf))].filter((source) => !built.has(source));
  const contentsOf = (source: Mesh | Batch): Contents =>
    isBatch(source)
      ? source
      : { users: [{ mesh: source }], firstSurface: 0, primitives: primitiveCount(source), origin: WORLD_ORIGIN };
  const levels = buildBottomLevels(missing.map(contentsOf), threads);
  for (const [i, source] of missing.entries())
    built.set(
      source,
      levels.then((all) => all[i]),
    );
  // One that failed, as for want of memory, may be tried again.
  levels.catch(() => {
    for (const owner of owners) built.delete(sourceOf(owner));
  });
  return Promise.all(owners.map((owner) => built.get(sourceOf(owner)) as Promise<BottomLevel>));
}

/** Lays the owners' trees end to end. Those that stay where they were in `last` keep their identity. */
export function placeLevels(owners: readonly Owner[], trees: readonly BottomLevel[], last?: Levels): Levels {
  const levels = new Map<Owner, BottomLevel>();
  let slot = 0;
  for (const [i, owner] of owners.entries()) {
    const kept = last?.get(owner);
    let level = relocate(kept ?? trees[i], slot);
    // The GPU overwrites a deformed copy, so its arrays must not pass for the mesh's own when they are uploaded.
    if (owner !== sourceOf(owner) && !kept)
      level = { ...level, nodes: level.nodes.subarray(), leaves: level.leaves.subarray() };
    levels.set(owner, level);
    slot += slotCount(level);
  }
  return levels;
}

/** Given the `last` layout of the same arrangement and the instances that have `changed`, refits its top level. */
export async function layOut(
  instances: readonly Instance[],
  arrangement: Arrangement,
  levels: Levels,
  threads?: BuildThreads,
  edit?: { last: TreeLayout; changed: readonly number[] },
): Promise<TreeLayout> {
  const { placements, batches, origin } = arrangement;
  const levelOf = (owner: Owner | undefined): BottomLevel => levels.get(owner as Owner) as BottomLevel;
  const batchBounds = new Map(batches.map(levelOf).map(({ root, bounds }) => [root, bounds]));
  const bound: BoundLink = (link, boxes, at) => {
    if (link < Link.instance || link >= Link.end) {
      copyBox(boxes, at, batchBounds.get(link) as Float32Array, 0);
      return link !== Link.end;
    }
    const instance = instances[link - Link.instance];
    const { root, bounds } = levelOf(placements[link - Link.instance].own);
    return root !== Link.end && transformBox(boxes, at, deformedBounds(instance) ?? bounds, instance.transform, origin);
  };

  const moved = edit?.changed.filter((index) => placements[index].own) ?? [];
  let top = edit?.last.top.refit(moved, instances.length, bound);
  if (!top) {
    const links = [...batchBounds.keys()];
    for (let index = 0; index < placements.length; index++)
      if (placements[index].own) links.push(Link.instance + index);
    const slots = [...levels.values()].reduce((sum, level) => sum + slotCount(level), 0);
    top = await TopLevel.build(links, bound, slots * NODE_ROWS, threads);
  }
  return { ...arrangement, levels, top, root: top.root };
}

/** The most nodes above any leaf, or a little more. */
export const depthOf = ({ levels, top }: TreeLayout): number =>
  top.depth + [...levels.values()].reduce((deepest, { depth }) => Math.max(deepest, depth), 0);

/** Where rays go on entering an instance. */
export function rootOf({ placements, levels }: TreeLayout, instance: number): number {
  const { own } = placements[instance];
  return (own && levels.get(own)?.root) ?? Link.end;
}

function isSameBatch(a: Batch, b: Batch): boolean {
  const sameGeometries = (one: Mesh, other: Mesh): boolean =>
    one.geometries.length === other.geometries.length &&
    one.geometries.every((each, i) => each === other.geometries[i]);
  return (
    a.firstSurface === b.firstSurface &&
    sameMatrix(a.origin, b.origin) &&
    a.users.length === b.users.length &&
    a.users.every(
      ({ mesh, transform }, i) => sameGeometries(mesh, b.users[i].mesh) && sameMatrix(transform, b.users[i].transform),
    )
  );
}

/** Known without the GPU, so that the top level need not wait for it. */
function deformedBounds(instance: Instance): number[] | undefined {
  if (!instance.deformation || !deforms(instance)) return undefined;
  const box = deformedBox(instance.mesh, instance.deformation);
  const { min, max } = box.expandByScalar(DEFORMATION_PADDING * Math.max(box.min.length(), box.max.length()));
  return [...min, ...max];
}

/** Writes the world-space box of an instance (Arvo 1990), and tells whether it is finite. */
function transformBox(to: Float32Array, at: number, box: ArrayLike<number>, m: Matrix, origin: Vec3): boolean {
  for (let row = 0; row < 3; row++) {
    let low = m[12 + row] - origin[row];
    let high = low;
    let magnitude = Math.abs(low);
    for (let column = 0; column < 3; column++) {
      const a = m[4 * column + row] * box[column];
      const b = m[4 * column + row] * box[3 + column];
      low += Math.min(a, b);
      high += Math.max(a, b);
      magnitude += Math.max(Math.abs(a), Math.abs(b));
    }
    to[at + row] = low - INSTANCE_PADDING * magnitude;
    to[at + 3 + row] = high + INSTANCE_PADDING * magnitude;
    if (!Number.isFinite(to[at + row] + to[at + 3 + row])) return false;
  }
  return true;
}
