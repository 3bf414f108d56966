import { SceneTrees, type TreeLayout } from '../accel/scene-trees.ts';
import type { Features } from '../compiler/compile.ts';
import type { TableUse } from '../compiler/lower/targets.ts';
import type { Geometry, Instance } from '../scene/scene.ts';
import { byteLengthOf } from './buffers.ts';
import { sameItems } from './memoize.ts';
import { type GeometryTable, isOpaque, maskOf, packGeometries, packInstances, packSurfaces } from './scene-tables.ts';

/** Stack lengths come in steps of this, so that a small change to the trees seldom needs another kernel. */
const STACK_STEP = 8;

/** What the compiler needs to know of a list of instances. */
export interface Survey {
  geometries: Geometry[];
  uses: TableUse[];
  features: Pick<Features, 'BOXES' | 'NON_OPAQUE' | 'MASKS' | 'NORMALS' | 'COLORS'>;
}

export interface TreeStatistics {
  /** Of every instance. */
  triangles: number;
  /** How many instances lie in the merged tree, and how many rays enter through a transform. */
  merged: number;
  instanced: number;
  bytes: number;
  buildMs: number;
}

export interface SceneGeometry extends Survey {
  features: Survey['features'] & Pick<Features, 'INSTANCES'>;
  stackSize: number;
  layout: TreeLayout;
  geometryTable: GeometryTable;
  surfaceRows: Uint32Array;
  instanceRows: Uint32Array;
  statistics: TreeStatistics;
}

export function surveyInstances(instances: readonly Instance[]): Survey {
  const uses = new Map<number, TableUse>();
  const geometries = new Set<Geometry>();
  for (const instance of instances) {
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
  }
  const [used, all] = [[...uses.values()], [...geometries]];
  return {
    geometries: all,
    uses: used,
    features: {
      BOXES: used.some(({ procedural }) => procedural),
      NON_OPAQUE: used.some(({ opaque }) => !opaque),
      MASKS: used.some(({ mask }) => mask !== 0xff),
      NORMALS: all.some((each) => each.kind === 'triangles' && each.normals),
      COLORS: all.some((each) => each.kind === 'triangles' && each.colors),
    },
  };
}

/** Builds the trees and tables of one list of instances after another, keeping what it can from each to the next. */
export class GeometryBuilder {
  private trees?: SceneTrees;
  private last?: SceneGeometry;

  constructor(private readonly maxBytes: number) {}

  build(instances: readonly Instance[]): SceneGeometry {
    const started = performance.now();
    const last = this.trees?.suits(instances) ? this.last : undefined;
    const trees = (last && this.trees) ?? new SceneTrees(instances, this.maxBytes);
    const layout = trees.layOut(instances);
    const survey = surveyInstances(instances);
    const geometryTable =
      last && sameItems(last.geometries, survey.geometries) ? last.geometryTable : packGeometries(survey.geometries);
    this.trees = trees;
    this.last = {
      ...survey,
      features: {
        ...survey.features,
        INSTANCES: layout.instanced > 0,
        MASKS: survey.features.MASKS || layout.hasHiddenSurfaces,
      },
      // It never shrinks, or an animation could keep switching kernels. One entry marks the bottom.
      stackSize: Math.max(last?.stackSize ?? 0, STACK_STEP * Math.ceil((layout.stackDepth + 1) / STACK_STEP)),
      layout,
      geometryTable,
      surfaceRows: packSurfaces(instances, layout, geometryTable),
      instanceRows: packInstances(instances, layout),
      statistics: {
        triangles: instances.reduce(
          (sum, { mesh }) =>
            mesh.geometries.reduce((n, each) => n + (each.kind === 'triangles' ? each.indices.length / 3 : 0), sum),
          0,
        ),
        merged: layout.placements.filter(({ merged }) => merged).length,
        instanced: layout.instanced,
        bytes: byteLengthOf([...layout.nodes, ...layout.leaves]),
        buildMs: performance.now() - started,
      },
    };
    return this.last;
  }
}
