import type { Instance, SubMesh } from '../scene.ts';
import type { Graph } from './graph.ts';
import type { Surface } from './materials.ts';
import { getOrMake, Interner, identityOf, sameItems } from './memo.ts';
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
    sameItems(a.transform, b.transform)
  );
}

/** Keeps the scene's instance list, replacing only the instances that change. */
export class InstanceList {
  private instances: readonly Instance[] = [];
  private last?: { pose: Pose; time: number; bindings: readonly Binding[]; drops: Drops };

  /** `bindings` is by prototype and `drops` by placement. */
  update(pose: Pose, bindings: readonly Binding[], drops: Drops): readonly Instance[] {
    const { placements, nodes } = pose.graph;
    const { last } = this;
    const sameCast = last?.pose.graph.placements === placements && last.bindings === bindings;
    const onlyTime = sameCast && last.pose === pose && last.drops === drops;
    if (onlyTime && last.time === pose.time) return this.instances;
    const instances = this.instances.slice(0, placements.length);
    let changed = placements.length !== this.instances.length;
    for (const index of onlyTime ? pose.movingPlacements : placements.keys()) {
      const { key, name, id, node, prototype } = placements[index];
      const dropped = drops[index];
      if (sameCast && dropped === last.drops[index] && sameItems(pose.matrices[node], instances[index].transform))
        continue;
      const { mesh, subMeshes, mask, flags, tableOffset } = bindings[prototype];
      const instance: Instance = {
        key,
        name,
        mesh,
        transform: pose.matrices[node],
        subMeshes: dropped ? dropAll(subMeshes, dropped) : subMeshes,
        id,
        mask,
        flags,
        tableOffset,
        animated: nodes[node].moves,
      };
      if (instances[index] && sameInstance(instance, instances[index])) continue;
      instances[index] = instance;
      changed = true;
    }
    if (changed) this.instances = instances;
    this.last = { pose, time: pose.time, bindings, drops };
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
