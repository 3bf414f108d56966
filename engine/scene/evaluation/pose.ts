import { Box3, Vector3 } from 'three';
import type { Bounds, Deformation, Matrix, Mesh } from '../scene.ts';
import { Deformer, deformedBox } from './deformation.ts';
import type { Graph, Placement } from './graph.ts';
import { getOrMake, identityOf, sameItems } from './memo.ts';
import { worldMatrix } from './transform.ts';

const meshBoxes = new WeakMap<Mesh, Box3>();

/** Leaves out vertices that no triangle uses, and those that are not finite, as no ray meets them. */
export function measureMesh({ geometries }: Mesh): Box3 {
  const box = new Box3();
  const point = new Vector3();
  for (const geometry of geometries) {
    const values = geometry.kind === 'boxes' ? geometry.boxes : geometry.positions;
    // Six triangles share a vertex, so each is marked first and measured once.
    const isUsed = new Uint8Array(values.length / 3).fill(Number(geometry.kind === 'boxes'));
    const indices = geometry.kind === 'boxes' ? [] : geometry.indices;
    for (let index = 0; index < indices.length; index++) isUsed[indices[index]] = 1;
    for (let vertex = 0; vertex < isUsed.length; vertex++) {
      if (!isUsed[vertex]) continue;
      point.fromArray(values, 3 * vertex);
      if (Number.isFinite(point.x + point.y + point.z)) box.expandByPoint(point);
    }
  }
  return box;
}

function toBounds(box: Box3): Bounds {
  return box.isEmpty() ? { min: [-1, -1, -1], max: [1, 1, 1] } : { min: box.min.toArray(), max: box.max.toArray() };
}

export const toBox = ({ min, max }: Bounds): Box3 => new Box3(new Vector3(...min), new Vector3(...max));

/** What the poses of one hierarchy have in common. Typed arrays let an edit skim 10,000 nodes without visiting them. */
interface Skeleton {
  parents: Int32Array;
  /** By placement. */
  placementNodes: Int32Array;
  movingNodes: number[];
  movingPlacements: number[];
  /** By prototype. */
  localBoxes: Box3[];
}

const isMoving = ({ nodes }: Graph, { node, rig }: Placement): boolean => rig !== undefined || nodes[node].moves;

function skeletonOf(graph: Graph): Skeleton {
  const { nodes, placements, prototypes } = graph;
  return {
    parents: new Int32Array(nodes.length).map((_, index) => nodes[index].parent),
    placementNodes: new Int32Array(placements.length).map((_, index) => placements[index].node),
    movingNodes: indicesWhere(nodes.length, (index) => nodes[index].moves),
    movingPlacements: indicesWhere(placements.length, (index) => isMoving(graph, placements[index])),
    localBoxes: prototypes.map(({ mesh }) => getOrMake(meshBoxes, mesh, () => measureMesh(mesh))),
  };
}

function indicesWhere(length: number, test: (index: number) => boolean): number[] {
  const indices: number[] = [];
  for (let index = 0; index < length; index++) if (test(index)) indices.push(index);
  return indices;
}

/** A graph's world transforms and bounds at one time. Moving it to another visits only what is animated. */
export class Pose {
  readonly graph: Graph;
  /** By node. A node's matrix is replaced when it moves, never changed. */
  readonly matrices: Matrix[];
  /** By node: the `NodeState` bits that it has or inherits. */
  readonly states: Uint8Array;
  /** By placement, for those with a rig. */
  readonly deformed = new Map<number, { deformation: Deformation; box: Box3 }>();
  /** The placements that an edit reached, if this pose follows another: the one whose `identityOf` is `after`. */
  readonly edit?: { after: number; placements: number[] };
  /** The bounds at time 0. */
  readonly firstBounds: Bounds;
  bounds: Bounds;
  /** Stays 0 if nothing is animated. */
  time = 0;
  private readonly skeleton: Skeleton;
  /** Around all that neither moves nor was edited. It holds for as long as a drag goes on. */
  private readonly untouchedBox: Box3;
  private readonly stillBox: Box3;
  private readonly reach = new Vector3();

  /** `last` is a pose of the same hierarchy, of which all that still holds is kept. */
  constructor(graph: Graph, last?: Pose) {
    this.graph = graph;
    this.skeleton = last?.skeleton ?? skeletonOf(graph);
    this.matrices = last?.matrices.slice() ?? [];
    this.states = last?.states.slice() ?? new Uint8Array(graph.nodes.length);
    const isNew = this.placeNewNodes(last?.graph.nodes ?? []);
    const { placementNodes } = this.skeleton;
    const edited = last ? indicesWhere(placementNodes.length, (index) => isNew[placementNodes[index]] > 0) : [];
    if (last) {
      this.edit = { after: identityOf(last), placements: edited };
      for (const index of this.skeleton.movingNodes) this.placeNode(index);
    }
    const isStill = (index: number) => !isMoving(graph, graph.placements[index]);
    const isUntouched = (index: number) => !(last && isNew[placementNodes[index]]) && isStill(index);
    this.untouchedBox =
      last && sameItems(edited, last.edit?.placements ?? [])
        ? last.untouchedBox
        : this.boxAround(indicesWhere(placementNodes.length, isUntouched));
    this.stillBox = this.boxAround(edited.filter(isStill)).union(this.untouchedBox);
    this.deform();
    this.bounds = this.measure();
    this.firstBounds = this.bounds;
  }

  get movingPlacements(): readonly number[] {
    return this.skeleton.movingPlacements;
  }

  moveTo(time: number): void {
    const { movingNodes } = this.skeleton;
    if (time === this.time || !(movingNodes.length || this.deformed.size)) return;
    this.time = time;
    for (const index of movingNodes) this.placeNode(index);
    this.deform();
    this.bounds = this.measure();
  }

  /** Object to world. */
  transformOf({ node, rig }: Placement): Matrix {
    return this.matrices[rig?.skin?.root ?? node];
  }

  /** Sets `box` to a placement's box in world space (Arvo 1990). It is empty if no ray can meet the placement. */
  worldBox(placement: number, box: Box3): Box3 {
    const placed = this.graph.placements[placement];
    const { min, max } =
      (placed.rig && this.deformed.get(placement)?.box) ?? this.skeleton.localBoxes[placed.prototype];
    const m = this.transformOf(placed);
    const x = (min.x + max.x) / 2;
    const y = (min.y + max.y) / 2;
    const z = (min.z + max.z) / 2;
    const width = max.x - x;
    const height = max.y - y;
    const depth = max.z - z;
    box.min.set(
      m[0] * x + m[4] * y + m[8] * z + m[12],
      m[1] * x + m[5] * y + m[9] * z + m[13],
      m[2] * x + m[6] * y + m[10] * z + m[14],
    );
    box.max.copy(box.min);
    const reach = this.reach.set(
      Math.abs(m[0]) * width + Math.abs(m[4]) * height + Math.abs(m[8]) * depth,
      Math.abs(m[1]) * width + Math.abs(m[5]) * height + Math.abs(m[9]) * depth,
      Math.abs(m[2]) * width + Math.abs(m[6]) * height + Math.abs(m[10]) * depth,
    );
    const { max: corner } = box.expandByVector(reach);
    return Number.isFinite(corner.x + corner.y + corner.z) ? box : box.makeEmpty();
  }

  boxAround(placements: readonly number[]): Box3 {
    const [all, box] = [new Box3(), new Box3()];
    for (const placement of placements) all.union(this.worldBox(placement, box));
    return all;
  }

  /** Places the nodes that are not among `old` and all under them, and marks which those are. */
  private placeNewNodes(old: Graph['nodes']): Uint8Array {
    const { nodes } = this.graph;
    const { parents } = this.skeleton;
    const isNew = new Uint8Array(nodes.length);
    for (let index = 0; index < nodes.length; index++) {
      const parent = parents[index];
      if (nodes[index] === old[index] && (parent < 0 || !isNew[parent])) continue;
      isNew[index] = 1;
      this.states[index] = nodes[index].state | (parent < 0 ? 0 : this.states[parent]);
      this.placeNode(index);
    }
    return isNew;
  }

  private placeNode(index: number): void {
    const { parent, rest, motion } = this.graph.nodes[index];
    this.matrices[index] = worldMatrix(
      parent < 0 ? undefined : this.matrices[parent],
      motion?.at(this.time, rest) ?? rest,
    );
  }

  private deform(): void {
    const { nodes, placements, prototypes } = this.graph;
    const deformer = new Deformer(nodes, this.time);
    for (const index of this.movingPlacements) {
      const { rig, prototype } = placements[index];
      if (!rig) continue;
      const last = this.deformed.get(index)?.deformation;
      const deformation = deformer.deform(rig, last);
      if (deformation !== last)
        this.deformed.set(index, { deformation, box: deformedBox(prototypes[prototype].mesh, deformation) });
    }
  }

  private measure(): Bounds {
    return toBounds(this.boxAround(this.movingPlacements).union(this.stillBox));
  }
}
