import { GeometryFlag, type Instance, InstanceFlag, type SubMesh } from '../scene.ts';
import { sameDeformation } from './deformation.ts';
import type { Graph } from './graph.ts';
import type { Surface } from './materials.ts';
import { getOrMake, Interner, identityOf, sameItems } from './memo.ts';
import { NodeState } from './node-state.ts';
import type { Pose } from './pose.ts';
import type { Drops } from './spatial-culling.ts';

/** What a prototype's instances share once materials, culling and the table have had their say. */
export type Binding = Pick<Instance, 'mesh' | 'subMeshes' | 'mask' | 'flags' | 'tableOffset'>;

export interface Exclusion {
  name: string;
  reason: string;
  /** An index into `Scene.instances`. */
  instance: number;
  /** Set when one sub-mesh is meant, not the whole instance. */
  subMesh?: number;
}

export const HIDDEN = 'Hidden: it is switched off in the scene';

const seeThroughLists = new WeakMap<readonly SubMesh[], readonly SubMesh[]>();
const subMeshLists = new Interner<readonly SubMesh[]>();
const bindings = new Interner<Binding>();
const droppedLists = new WeakMap<readonly SubMesh[], Map<string, readonly SubMesh[]>>();

const shareSubMeshes = (list: readonly SubMesh[]) => subMeshLists.get(JSON.stringify(list), () => list);

/** Gives equal bindings, and equal sub-mesh lists, the same identity. */
export function shareBinding(binding: Binding): Binding {
  const subMeshes = shareSubMeshes(binding.subMeshes);
  const key = [
    identityOf(binding.mesh),
    identityOf(subMeshes),
    binding.mask,
    binding.flags,
    binding.tableOffset,
  ].join();
  return bindings.get(key, () => ({ ...binding, subMeshes }));
}

function dropAll(list: readonly SubMesh[], reason: string): readonly SubMesh[] {
  return getOrMake(
    getOrMake(droppedLists, list, () => new Map()),
    reason,
    () => shareSubMeshes(list.map((subMesh) => ({ ...subMesh, dropped: subMesh.dropped ?? reason }))),
  );
}

const seeThrough = (list: readonly SubMesh[]): readonly SubMesh[] =>
  getOrMake(seeThroughLists, list, () =>
    shareSubMeshes(list.map((subMesh) => ({ ...subMesh, flags: subMesh.flags & ~GeometryFlag.opaque }))),
  );

function sameInstance(a: Instance, b: Instance): boolean {
  return (
    a.subMeshes === b.subMeshes &&
    a.mesh === b.mesh &&
    a.id === b.id &&
    a.mask === b.mask &&
    a.flags === b.flags &&
    a.tableOffset === b.tableOffset &&
    a.animated === b.animated &&
    a.key === b.key &&
    a.name === b.name &&
    a.hiddenFrom === b.hiddenFrom &&
    a.deformation === b.deformation &&
    a.transform === b.transform
  );
}

/** What decides the instances, beside the pose. */
export interface Casting {
  /** By prototype. */
  bindings: readonly Binding[];
  /** By placement. */
  drops: Drops;
  /** Every ray meets every instance. */
  isClay: boolean;
}

/** The instance of one placement. It is `last`, or shares with it, where that still holds. */
function instanceOf(pose: Pose, index: number, casting: Casting, last: Instance | undefined): Instance {
  const placement = pose.graph.placements[index];
  const { key, name, id, node, prototype, rig } = placement;
  const { mesh, subMeshes, mask, flags, tableOffset } = casting.bindings[prototype];
  const state = pose.states[node];
  const hiddenFrom = casting.isClay ? 0 : state & NodeState.hiddenFrom;
  const dropped = state & NodeState.hidden ? HIDDEN : casting.drops[index];
  const shown = hiddenFrom ? seeThrough(subMeshes) : subMeshes;
  const transform = pose.transformOf(placement);
  const instance: Instance = {
    key,
    name,
    mesh,
    transform: last && sameItems(last.transform, transform) ? last.transform : transform,
    subMeshes: dropped ? dropAll(shown, dropped) : shown,
    id,
    mask,
    flags: hiddenFrom ? flags & ~InstanceFlag.forceOpaque : flags,
    tableOffset,
    animated: rig !== undefined || pose.graph.nodes[node].moves,
  };
  if (hiddenFrom) instance.hiddenFrom = hiddenFrom;
  if (rig) {
    const deformation = pose.deformed.get(index)?.deformation;
    instance.deformation = sameDeformation(last?.deformation, deformation) ? last?.deformation : deformation;
  }
  return last && sameInstance(instance, last) ? last : instance;
}

/** Keeps the scene's instance list, replacing only the instances that change. */
export class InstanceList {
  private instances: readonly Instance[] = [];
  private last?: Casting & { pose: Pose; time: number };

  update(pose: Pose, casting: Casting): readonly Instance[] {
    const { placements } = pose.graph;
    const { last, instances: before } = this;
    const { bindings, drops, isClay } = casting;
    const isKnown = last?.pose === pose || pose.edit?.after === identityOf(last?.pose);
    const sameCast = last && isKnown && last.bindings === bindings && last.isClay === isClay;
    if (sameCast && last.pose === pose && last.drops === drops && last.time === pose.time) return before;
    let byKey: Map<string, Instance> | undefined;
    const earlier = (index: number): Instance | undefined => {
      const { key } = placements[index];
      if (before[index]?.key === key) return before[index];
      byKey ??= new Map(before.map((instance) => [instance.key, instance]));
      return byKey.get(key);
    };
    const instances = before.slice(0, placements.length);
    let changed = placements.length !== before.length;
    const refresh = (index: number) => {
      instances[index] = instanceOf(pose, index, casting, earlier(index));
      changed ||= instances[index] !== before[index];
    };
    if (sameCast) {
      pose.movingPlacements.forEach(refresh);
      if (last.pose !== pose) pose.edit?.placements.forEach(refresh);
      const dropCount = drops === last.drops ? 0 : placements.length;
      for (let index = 0; index < dropCount; index++) if (drops[index] !== last.drops[index]) refresh(index);
    } else {
      for (let index = 0; index < placements.length; index++) refresh(index);
    }
    if (changed) this.instances = instances;
    this.last = { ...casting, pose, time: pose.time };
    return this.instances;
  }
}

/** One entry for an instance that one rule dropped whole, and otherwise one for each dropped sub-mesh. */
export function listExclusions(
  instances: readonly Instance[],
  graph: Graph,
  surfaces: readonly Surface[],
): Exclusion[] {
  const exclusions: Exclusion[] = [];
  instances.forEach(({ name, subMeshes }, instance) => {
    const first = subMeshes[0].dropped;
    if (subMeshes.every(({ dropped }) => dropped === first)) {
      if (first) exclusions.push({ name, reason: first, instance });
      return;
    }
    graph.prototypes[graph.placements[instance].prototype].parts.forEach((part, subMesh) => {
      const reason = subMeshes[subMesh].dropped;
      const partName = part.name ?? (surfaces[part.material].material.name || `sub-mesh ${subMesh}`);
      if (reason) exclusions.push({ name: `${name}/${partName}`, reason, instance, subMesh });
    });
  });
  return exclusions;
}
