/** Decides which tree each instance lies in. It builds none, and is all that the compiler needs to know of them. */
import type { Instance, Mesh, Vec3 } from '../scene/scene.ts';
import { bottomDepthLimit, type Contents } from './bottom-level.ts';
import { deforms, isPresent, primitiveCount, sameMatrix } from './geometries.ts';
import { chooseMerged } from './merging.ts';

/** Static instances that came together, merged into one world-space tree. One that moves or goes is hidden there. */
export interface Batch extends Contents {
  users: readonly Instance[];
  surfaceCount: number;
  /** Its primitives beyond one use of each mesh. */
  copies: number;
}

/** One instance's own copy of its mesh's tree and vertices, which the GPU deforms. */
export interface DeformedCopy {
  mesh: Mesh;
}

/** What a bottom-level tree on the GPU is for. */
export type Owner = Batch | Mesh | DeformedCopy;

/** How an instance is reached. A surface is one geometry of one instance; leaves name theirs by index. */
export interface Placement {
  firstSurface: number;
  batch?: Batch;
  /** The tree that rays enter through its transform. With neither, no ray meets it. */
  own?: Mesh | DeformedCopy;
}

export interface Arrangement {
  origin: Vec3;
  /** One for each instance. */
  placements: readonly Placement[];
  /** The oldest first, so that a tree seldom has to move. */
  owners: readonly Owner[];
  batches: readonly Batch[];
  /** With the index of each one's instance. */
  deformed: ReadonlyMap<DeformedCopy, number>;
  surfaceCount: number;
  /** How many instances lie in batches, and how many rays enter through a transform. */
  merged: number;
  instanced: number;
  /** The primitives in batches of instances that have since moved or gone. */
  hidden: number;
  /** The most links that a traversal can have waiting below the top level. */
  bottomDepth: number;
}

export interface Arranged {
  instances: readonly Instance[];
  layout: Arrangement;
}

/** The triangles that copying instances into batches may add: some 150 MB. */
const COPY_BUDGET = 2_000_000;
/** Past this many hidden triangles, batches that hold little else are built again. */
const HIDDEN_BUDGET = 2_000_000;

export const isBatch = (owner: Owner): owner is Batch => 'users' in owner;
export const meshOf = (own: Mesh | DeformedCopy): Mesh => ('mesh' in own ? own.mesh : own);

/** Whether an edited instance can keep its placement, and so leaves the arrangement as it is. */
export function keepsPlace(before: Instance, after: Instance, { batch }: Placement): boolean {
  if (before.key !== after.key || before.mesh !== after.mesh || deforms(before) !== deforms(after)) return false;
  return batch ? sameMatrix(before.transform, after.transform) : isPresent(before) === isPresent(after);
}

/**
 * Keeps what it can of the `last` arrangement, which must have the same origin: no edit rebuilds another object's
 * triangles. A merged instance that moves gets its mesh's own tree, and so do new uses of a mesh that is in the scene.
 * Only meshes that are new to it are merged, into a batch of their own. `maxPrimitives` is what the device can hold.
 */
export function arrange(
  instances: readonly Instance[],
  origin: Vec3,
  maxPrimitives: number,
  last?: Arranged,
): Arrangement {
  const { homes, batches, evicted } = findHomes(instances, last?.layout.batches ?? []);
  const survivors = last ? findSurvivors(instances, last) : new Map<Instance, Placement>();
  const known = new Set([...survivors.keys()].map(({ mesh }) => mesh));
  const newcomers = instances.filter((each) => evicted.has(each) || !(homes.has(each) || known.has(each.mesh)));
  const unique = sum([...new Set(instances.map(({ mesh }) => mesh))], primitiveCount);
  const budget = Math.min(COPY_BUDGET, maxPrimitives - unique) - sum(batches, ({ copies }) => copies);
  const { users, copies } = chooseMerged(newcomers, Math.max(budget, 0));
  if (users.length > 0) {
    const surfaceCount = sum(users, ({ mesh }) => mesh.geometries.length);
    const firstSurface = findRoom(batches, surfaceCount);
    const batch = { users, copies, origin, surfaceCount, firstSurface, primitives: primitivesOf(users) };
    batches.push(batch);
    forEachHome(batch, (user, home) => homes.set(user, home));
  }

  let surfaceCount = batches.reduce((end, batch) => Math.max(end, batch.firstSurface + batch.surfaceCount), 0);
  let instanced = 0;
  const used = new Set<Owner>(batches);
  const deformed = new Map<DeformedCopy, number>();
  const placements = instances.map((instance, index): Placement => {
    const home = homes.get(instance);
    if (home) return home;
    const firstSurface = surfaceCount;
    surfaceCount += instance.mesh.geometries.length;
    if (!isPresent(instance)) return { firstSurface };
    let own: Mesh | DeformedCopy = instance.mesh;
    if (deforms(instance)) {
      const kept = survivors.get(instance)?.own;
      own = kept && 'mesh' in kept ? kept : { mesh: instance.mesh };
      deformed.set(own, index);
    }
    used.add(own);
    instanced++;
    return { firstSurface, own };
  });

  const owners = [...new Set([...(last?.layout.owners ?? []).filter((owner) => used.has(owner)), ...used])];
  const hidden = sum(batches, ({ primitives }) => primitives) - primitivesOf([...homes.keys()]);
  // An instance adds the link that leads back out of it.
  const depthOf = (owner: Owner): number =>
    isBatch(owner) ? bottomDepthLimit(owner.primitives) : bottomDepthLimit(primitiveCount(meshOf(owner))) + 1;
  const bottomDepth = owners.reduce((deepest, owner) => Math.max(deepest, depthOf(owner)), 0);
  const merged = homes.size;
  return { origin, placements, owners, batches, deformed, surfaceCount, merged, instanced, hidden, bottomDepth };
}

const sum = <T>(items: readonly T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

const primitivesOf = (instances: readonly Instance[]): number => sum(instances, ({ mesh }) => primitiveCount(mesh));

function forEachHome(batch: Batch, visit: (user: Instance, home: Placement) => void): void {
  let { firstSurface } = batch;
  for (const user of batch.users) {
    visit(user, { firstSurface, batch });
    firstSurface += user.mesh.geometries.length;
  }
}

/** The instances that lie where a batch has them, the batches worth keeping, and the instances of those that are not. */
function findHomes(instances: readonly Instance[], oldBatches: readonly Batch[]) {
  const homes = new Map<Instance, Placement>();
  const evicted = new Set<Instance>();
  const byKey = new Map(oldBatches.length > 0 ? instances.map((instance) => [instance.key, instance]) : []);
  const tenancies = oldBatches.map((batch) => {
    const tenants: Instance[] = [];
    forEachHome(batch, (user, home) => {
      const instance = byKey.get(user.key);
      if (!instance || !keepsPlace(user, instance, home)) return;
      homes.set(instance, home);
      tenants.push(instance);
    });
    return { batch, tenants, hidden: tenants.length > 0 ? batch.primitives - primitivesOf(tenants) : 0 };
  });

  const isWasteful = sum(tenancies, ({ hidden }) => hidden) > HIDDEN_BUDGET;
  const batches: Batch[] = [];
  for (const { batch, tenants, hidden } of tenancies) {
    if (tenants.length > 0 && !(isWasteful && 2 * hidden > batch.primitives)) batches.push(batch);
    else for (const tenant of tenants) evicted.add(tenant);
  }
  for (const tenant of evicted) homes.delete(tenant);
  return { homes, batches, evicted };
}

/** The instances that had a tree before, wherever they are now. */
function findSurvivors(instances: readonly Instance[], last: Arranged): Map<Instance, Placement> {
  const indices = new Map(last.instances.map(({ key }, index) => [key, index]));
  const survivors = new Map<Instance, Placement>();
  for (const instance of instances) {
    const index = indices.get(instance.key);
    if (index === undefined || last.instances[index].mesh !== instance.mesh) continue;
    const placement = last.layout.placements[index];
    if (placement.batch || placement.own) survivors.set(instance, placement);
  }
  return survivors;
}

/** The first gap between the batches' surfaces that is large enough. Their leaves name them, so they cannot move. */
function findRoom(batches: readonly Batch[], surfaces: number): number {
  let start = 0;
  for (const { firstSurface, surfaceCount } of batches.toSorted((a, b) => a.firstSurface - b.firstSurface)) {
    if (firstSurface - start >= surfaces) break;
    start = firstSurface + surfaceCount;
  }
  return start;
}
