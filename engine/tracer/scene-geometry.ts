import { type Arrangement, arrange, keepsPlace } from '../accel/arrangement.ts';
import { countOf } from '../accel/geometries.ts';
import { LEAF_BYTES } from '../accel/node-format.ts';
import { chooseOrigin } from '../accel/origin.ts';
import { buildLevels, type Levels, layOut, placeLevels, primitivesIn, type TreeLayout } from '../accel/scene-trees.ts';
import type { BuildThreads } from '../accel/threads.ts';
import { topDepthLimit } from '../accel/top-level.ts';
import type { Features } from '../compiler/compile.ts';
import type { TableUse } from '../compiler/lower/targets.ts';
import type { Geometry, Instance, Vec3 } from '../scene/scene.ts';
import { byteLengthOf, expectFits, maxBindingBytes, type Region } from './buffers.ts';
import { sameItems } from './memoize.ts';
import { planRefit, type RefitPlan } from './refit-plan.ts';
import {
  type GeometryTable,
  INSTANCE_WORDS,
  type InstanceTables,
  isOpaque,
  maskOf,
  packGeometries,
  packInstances,
  patchInstances,
  SURFACE_WORDS,
} from './scene-tables.ts';

/** Stack lengths come in steps of this, so that a small change to the trees seldom needs another kernel. */
const STACK_STEP = 8;
/** Enough for any small scene, so that they all share kernels. */
const MIN_STACK = 24;
/** Once there is a top level, the stack allows for this many in it, for the same reason. */
const ROOMY_TOP_LEVEL = 64;
/** Fresh trees are worth building once they would have this many fewer in the top level. */
const LOOSE_TREES = 4;

/** What the compiler needs to know of a list of instances. */
export interface Survey {
  geometries: Geometry[];
  uses: TableUse[];
  features: Pick<Features, 'BOXES' | 'NON_OPAQUE' | 'MASKS' | 'NORMALS' | 'COLORS'>;
}

export interface TreeStatistics {
  /** Of every instance. */
  triangles: number;
  /** How many instances lie in merged trees, and how many rays enter through a transform. */
  merged: number;
  instanced: number;
  /** Of the trees, and of those with the vertices and the instances' tables. */
  bytes: number;
  geometryBytes: number;
  buildMs: number;
}

/** What is known of a list of instances before its trees are built, which is all that a kernel depends on. */
export interface GeometryPlan extends Survey {
  features: Survey['features'] & Pick<Features, 'INSTANCES'>;
  stackSize: number;
  /** The point of the world that the GPU measures from: zero, unless the scene is far away for its size. */
  origin: Vec3;
  instances: readonly Instance[];
  layout: Arrangement;
  geometryTable: GeometryTable;
}

export interface SceneGeometry extends GeometryPlan {
  layout: TreeLayout;
  tables: InstanceTables & { geometries: Uint32Array };
  refit?: RefitPlan;
  statistics: TreeStatistics;
}

export interface GeometryOptions {
  threads?: BuildThreads;
  /** Kernels then allow for moved and hidden objects from the start, so that no such edit waits for the compiler. */
  isEditable?: boolean;
}

/** A plan, and its trees while they are being built. They are refused if the device could not hold them. */
export interface PendingGeometry {
  plan: GeometryPlan;
  built: Promise<SceneGeometry>;
}

/** The instances that differ from the last list's, if all can keep their places. */
type Changes = readonly number[] | undefined;

const usesMasks = (uses: readonly TableUse[]): boolean => uses.some(({ mask }) => mask !== 0xff);

const surveysAlike = (a: Instance, b: Instance): boolean =>
  a.mesh === b.mesh &&
  a.subMeshes === b.subMeshes &&
  a.mask === b.mask &&
  a.flags === b.flags &&
  a.tableOffset === b.tableOffset;

export function surveyInstances(instances: readonly Instance[]): Survey {
  const uses = new Map<number, TableUse>();
  const geometries = new Set<Geometry>();
  instances.forEach((instance, index) => {
    if (index > 0 && surveysAlike(instance, instances[index - 1])) return;
    const { tableOffset, name } = instance;
    instance.mesh.geometries.forEach((geometry, geometryIndex) => {
      const subMesh = instance.subMeshes[geometryIndex];
      const [mask, opaque, procedural] = [
        maskOf(instance, subMesh),
        isOpaque(instance, subMesh),
        geometry.kind === 'boxes',
      ];
      const key = ((geometryIndex * 2 ** 24 + tableOffset) * 256 + mask) * 4 + 2 * Number(opaque) + Number(procedural);
      if (!uses.has(key)) uses.set(key, { tableOffset, geometryIndex, mask, opaque, procedural, instance: name });
      geometries.add(geometry);
    });
  });
  const [used, all] = [[...uses.values()], [...geometries]];
  return {
    geometries: all,
    uses: used,
    features: {
      BOXES: used.some(({ procedural }) => procedural),
      NON_OPAQUE: used.some(({ opaque }) => !opaque),
      MASKS: usesMasks(used),
      NORMALS: all.some((each) => each.kind === 'triangles' && each.normals),
      COLORS: all.some((each) => each.kind === 'triangles' && each.colors),
    },
  };
}

export const nodesOf = ({ levels, top }: TreeLayout): Region[] => [
  ...[...levels.values()].map(({ nodes }) => nodes),
  top.nodes,
];
export const leavesOf = ({ levels }: TreeLayout): Region[] => [...levels.values()].map(({ leaves }) => leaves);

/** Builds the trees and tables of one list of instances after another, keeping what it can from each to the next. */
export class GeometryBuilder {
  private last?: SceneGeometry;

  constructor(
    private readonly device: GPUDevice,
    private readonly options: GeometryOptions = {},
  ) {}

  start(instances: readonly Instance[]): PendingGeometry {
    const { last } = this;
    if (last?.instances === instances) return { plan: last, built: Promise.resolve(last) };
    const { plan, built } = this.startFrom(instances, last);
    return {
      plan,
      built: built.then((geometry) => {
        this.last = geometry;
        return geometry;
      }),
    };
  }

  /**
   * Builds the trees that a fresh load would have, if edits have left the last ones much slower. Tells whether `start`
   * will now give those; it will not if there was another edit meanwhile.
   */
  async improve(): Promise<boolean> {
    const { last } = this;
    if (!last) return false;
    const count = ({ instanced, batches }: Arrangement): number => instanced + batches.length;
    const fresh = arrange(last.instances, last.origin, this.maxPrimitives);
    const isLoose = count(last.layout) - count(fresh) >= LOOSE_TREES;
    if (!isLoose && 4 * last.layout.hidden <= last.statistics.triangles) return false;
    const better = await this.build(this.planOf(last.instances, fresh, last, last), performance.now());
    if (this.last === last) this.last = better;
    return this.last === better;
  }

  /** Builds the trees that these instances would need if they moved. */
  async expectMove(instances: readonly Instance[]): Promise<void> {
    await buildLevels([...new Set(instances.map(({ mesh }) => mesh))], this.options.threads);
  }

  private get maxPrimitives(): number {
    return maxBindingBytes(this.device) / LEAF_BYTES;
  }

  private startFrom(instances: readonly Instance[], previous?: SceneGeometry): PendingGeometry {
    const started = performance.now();
    const origin = chooseOrigin(instances, previous?.origin);
    const last = previous?.origin === origin ? previous : undefined;
    const changes = last && findChanges(instances, last);
    const layout = last && changes ? last.layout : arrange(instances, origin, this.maxPrimitives, last);
    const isAlike = last && changes?.every((index) => surveysAlike(instances[index], last.instances[index]));
    const plan = this.planOf(instances, layout, isAlike ? last : surveyInstances(instances), last);
    return { plan, built: this.build(plan, started, last, changes) };
  }

  private planOf(
    instances: readonly Instance[],
    layout: Arrangement,
    survey: Survey,
    last?: SceneGeometry,
  ): GeometryPlan {
    const { isEditable = false } = this.options;
    const { geometries, uses } = survey;
    const inTop = layout.instanced + layout.batches.length;
    const topDepth = inTop > 1 || isEditable ? topDepthLimit(Math.max(inTop, ROOMY_TOP_LEVEL)) : 0;
    // The stack never shrinks while some tree stays, or an animation could keep switching kernels.
    const minStack = last && layout.owners.some((owner) => last.layout.levels.has(owner)) ? last.stackSize : MIN_STACK;
    // One entry marks the bottom.
    const stackSize = Math.max(minStack, STACK_STEP * Math.ceil((topDepth + layout.bottomDepth + 1) / STACK_STEP));
    const features = {
      ...survey.features,
      INSTANCES: isEditable || layout.instanced > 0,
      MASKS: isEditable || layout.hidden > 0 || usesMasks(uses),
    };
    const deformed = [...layout.deformed.keys()];
    const isSameTable =
      last && sameItems(last.geometries, geometries) && sameItems([...last.layout.deformed.keys()], deformed);
    const geometryTable = isSameTable ? last.geometryTable : packGeometries(geometries, deformed);
    expectFits(this.device, byteLengthOf(geometryTable.vertexData), `the scene's vertices`, 'use fewer');
    return { geometries, uses, features, stackSize, origin: layout.origin, instances, layout, geometryTable };
  }

  private async build(
    plan: GeometryPlan,
    started: number,
    last?: SceneGeometry,
    changes?: Changes,
  ): Promise<SceneGeometry> {
    const { instances, geometryTable } = plan;
    const { threads } = this.options;
    if (last && changes) {
      const edit = { last: last.layout, changed: changes };
      const layout = await layOut(instances, plan.layout, last.layout.levels, threads, edit);
      const tables = { ...last.tables, ...patchInstances(instances, layout, geometryTable, last.tables, changes) };
      const statistics = { ...last.statistics, buildMs: performance.now() - started };
      return { ...plan, layout, tables, refit: last.refit, statistics };
    }

    const tableBytes = 4 * (SURFACE_WORDS * plan.layout.surfaceCount + INSTANCE_WORDS * instances.length);
    expectFits(this.device, tableBytes, `the scene's instances`, 'use fewer');

    const layout = await layOut(instances, plan.layout, await this.levelsOf(plan.layout, last?.layout.levels), threads);
    expectFits(this.device, byteLengthOf(nodesOf(layout)), `the scene's trees`, 'use fewer triangles or instances');
    const tables = { ...packInstances(instances, layout, geometryTable), geometries: geometryTable.rows };
    const refit = layout.deformed.size > 0 ? planRefit(layout, geometryTable) : undefined;
    expectFits(this.device, byteLengthOf(refit?.regions ?? []), `the scene's skins and morph targets`, 'use fewer');
    const bytes = byteLengthOf([...nodesOf(layout), ...leavesOf(layout)]);
    const statistics = {
      triangles: instances.reduce((sum, { mesh }) => mesh.geometries.reduce(addTriangles, sum), 0),
      merged: layout.merged,
      instanced: layout.instanced,
      bytes,
      geometryBytes: bytes + byteLengthOf(geometryTable.vertexData) + tableBytes,
      buildMs: performance.now() - started,
    };
    return { ...plan, layout, tables, refit, statistics };
  }

  private async levelsOf({ owners }: Arrangement, last?: Levels): Promise<Levels> {
    const expectRoom = (bytes: number): void =>
      expectFits(this.device, bytes, `the scene's triangles`, 'use fewer, or instance those that repeat');
    // A leaf holds two triangles at best, so most scenes that are too large are refused before any work.
    expectRoom(owners.reduce((sum, owner) => sum + (primitivesIn(owner) / 2) * LEAF_BYTES, 0));
    const trees = await buildLevels(owners, this.options.threads);
    expectRoom(byteLengthOf(trees.map(({ leaves }) => leaves)));
    return placeLevels(owners, trees, last);
  }
}

const addTriangles = (sum: number, geometry: Geometry): number =>
  geometry.kind === 'triangles' ? sum + countOf(geometry) : sum;

function findChanges(instances: readonly Instance[], last: SceneGeometry): Changes {
  if (instances.length !== last.instances.length) return undefined;
  const changes: number[] = [];
  for (let index = 0; index < instances.length; index++) {
    if (instances[index] === last.instances[index]) continue;
    if (!keepsPlace(last.instances[index], instances[index], last.layout.placements[index])) return undefined;
    changes.push(index);
  }
  return changes;
}
