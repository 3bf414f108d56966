/** Lays out what `shaders/runtime/refit.wgsl` reads: the work, skins and morph targets, and last the poses. */
import { type BottomLevel, slotCount } from '../accel/bottom-level.ts';
import { canDeform } from '../accel/geometries.ts';
import { Link, linkAt, NODE_ROWS, NODE_WORDS } from '../accel/node-format.ts';
import type { TreeLayout } from '../accel/scene-trees.ts';
import { getOrMake } from '../scene/evaluation/memo.ts';
import type { Deformation, Mesh, TriangleGeometry } from '../scene/scene.ts';
import { ABSENT, Addresses, byteLengthOf, type Region } from './buffers.ts';
import { DEFORMED_ARRAYS, type GeometryTable, RECORD } from './scene-tables.ts';

/** One dispatch: `count` items, described by `jobs` records at `address`. */
export interface RefitStep {
  kernel: 'deformVertices' | 'refitLeaves' | 'refitNodes';
  address: number;
  jobs: number;
  count: number;
}

/** It depends on which instances deform, and not on their poses. */
export interface RefitPlan {
  regions: readonly Region[];
  steps: readonly RefitStep[];
  /** The poses follow the regions, in the order of the layout's deformed copies. */
  poseAddress: number;
  poseWords: number;
}

const JOINT_WORDS = 12;
const IDENTITY_JOINT = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

/** A pose is a weight for each of these morph targets, then a matrix for each of these joints. */
const poseShapes = new WeakMap<Mesh, { targets: number; joints: number }>();

const poseShapeOf = (mesh: Mesh) =>
  getOrMake(poseShapes, mesh, () => {
    let [targets, joints] = [0, 0];
    for (const { morphTargets = [], skin } of mesh.geometries.filter(canDeform) as TriangleGeometry[]) {
      targets = Math.max(targets, morphTargets.length);
      joints =
        skin?.joints.reduce((most, joint, i) => (skin.weights[i] ? Math.max(most, joint + 1) : most), joints) ?? joints;
    }
    return { targets, joints };
  });

export function planRefit({ deformed, levels }: TreeLayout, table: GeometryTable): RefitPlan {
  const rig = new Addresses();
  const add = (words: readonly number[]): number => rig.of(Uint32Array.from(words));
  const field = (record: number | undefined, name: (typeof RECORD)[number]): number =>
    table.rows[(record as number) * RECORD.length + RECORD.indexOf(name)];
  const targetTables = new Map<TriangleGeometry, number>();
  const [vertexJobs, leafJobs]: number[][][] = [[], []];
  let [vertices, leaves, poseWords] = [0, 0, 0];

  for (const copy of deformed.keys()) {
    const { targets, joints } = poseShapeOf(copy.mesh);
    const parts = (table.copies.get(copy) as number[]).flatMap((record, i) => {
      const geometry = copy.mesh.geometries[i] as TriangleGeometry;
      if (!canDeform(geometry)) return [ABSENT, ABSENT];
      const { positions, skin, morphTargets = [] } = geometry;
      const addTargets = (): number =>
        add(morphTargets.flatMap((each) => [rig.of(each.positions), rig.of(each.normals)]));
      vertexJobs.push([
        vertices,
        ...[table.indices.get(geometry), record].flatMap((each) => DEFORMED_ARRAYS.map((name) => field(each, name))),
        ...[morphTargets.length, getOrMake(targetTables, geometry, addTargets), poseWords],
        ...[(3 * (skin?.joints.length ?? 0)) / positions.length, rig.of(skin?.joints), rig.of(skin?.weights)],
        poseWords + targets,
      ]);
      vertices += positions.length / 3;
      return [field(record, 'indices'), field(record, 'positions')];
    });
    const level = levels.get(copy) as BottomLevel;
    leafJobs.push([leaves, level.slot, add(parts)]);
    leaves += slotCount(level);
    poseWords += targets + JOINT_WORDS * joints;
  }

  const steps: RefitStep[] = [
    { kernel: 'deformVertices', address: add(vertexJobs.flat()), jobs: vertexJobs.length, count: vertices },
    { kernel: 'refitLeaves', address: add(leafJobs.flat()), jobs: leafJobs.length, count: leaves },
    ...rowsByHeight([...deformed.keys()].map((copy) => levels.get(copy) as BottomLevel)).map(
      (rows): RefitStep => ({ kernel: 'refitNodes', address: rig.of(rows), jobs: 0, count: rows.length }),
    ),
  ];
  return { regions: rig.regions, steps, poseAddress: byteLengthOf(rig.regions) / 4, poseWords };
}

/** What a deformation leaves out stays at rest. */
export function packPoses(
  plan: RefitPlan,
  meshes: readonly Mesh[],
  poses: readonly (Deformation | undefined)[],
): Float32Array {
  const words = new Float32Array(plan.poseWords);
  let at = 0;
  for (const [i, mesh] of meshes.entries()) {
    const { weights, joints } = poses[i] ?? {};
    const shape = poseShapeOf(mesh);
    if (weights) words.set(weights.subarray(0, shape.targets), at);
    at += shape.targets;
    const given = joints?.subarray(0, JOINT_WORDS * shape.joints) ?? [];
    words.set(given, at);
    for (let word = given.length; word < JOINT_WORDS * shape.joints; word += JOINT_WORDS)
      words.set(IDENTITY_JOINT, at + word);
    at += JOINT_WORDS * shape.joints;
  }
  return words;
}

/** The rows of the trees' nodes, from those with only leaves below them upwards. Each list can be refitted at once. */
function rowsByHeight(trees: readonly BottomLevel[]): Uint32Array[] {
  const lists: number[][] = [];
  for (const { nodes, slot } of trees) {
    const heights = new Uint8Array(nodes.length / NODE_WORDS);
    const above = (link: number): number => (link < Link.box ? heights[link / NODE_ROWS - slot] + 1 : 0);
    for (let node = heights.length - 2; node >= 0; node--) {
      const at = node * NODE_WORDS;
      heights[node] = Math.max(above(nodes[linkAt(at, 0)]), above(nodes[linkAt(at, 1)]));
      lists[heights[node]] ??= [];
      lists[heights[node]].push((slot + node) * NODE_ROWS);
    }
  }
  return lists.map((rows) => Uint32Array.from(rows));
}
