import { Box3, Vector3 } from 'three';
import type { Bounds, Deformation, Matrix, Mesh } from '../scene.ts';
import { Deformer, deformedBox } from './deformation.ts';
import type { Graph, Placement, Prototype } from './graph.ts';
import { getOrMake } from './memo.ts';
import { worldMatrix } from './transform.ts';

const meshBoxes = new WeakMap<Mesh, Box3>();
const prototypeBoxes = new WeakMap<Prototype[], Box3[]>();

/** Leaves out vertices that no triangle uses, and those that are not finite, as no ray meets them. */
export function measureMesh({ geometries }: Mesh): Box3 {
  const box = new Box3();
  const point = new Vector3();
  const add = (values: Float32Array, vertex: number) => {
    point.fromArray(values, 3 * vertex);
    if (Number.isFinite(point.x + point.y + point.z)) box.expandByPoint(point);
  };
  for (const geometry of geometries) {
    if (geometry.kind === 'boxes') {
      for (let corner = 0; corner < geometry.boxes.length / 3; corner++) add(geometry.boxes, corner);
    } else {
      const { positions, indices } = geometry;
      for (let index = 0; index < indices.length; index++) add(positions, indices[index]);
    }
  }
  return box;
}

function toBounds(box: Box3): Bounds {
  return box.isEmpty() ? { min: [-1, -1, -1], max: [1, 1, 1] } : { min: box.min.toArray(), max: box.max.toArray() };
}

export const toBox = ({ min, max }: Bounds): Box3 => new Box3(new Vector3(...min), new Vector3(...max));

/** A graph's world transforms and bounds at one time. Moving it to another visits only what is animated. */
export class Pose {
  readonly graph: Graph;
  /** By node. A node's matrix is replaced when it moves, never changed. */
  readonly matrices: Matrix[] = [];
  /** By node: the `NodeState` bits that it has or inherits. */
  readonly states: Uint8Array;
  /** By placement, for those with a rig. */
  readonly deformed = new Map<number, { deformation: Deformation; box: Box3 }>();
  readonly movingPlacements: number[] = [];
  /** The bounds at time 0. */
  readonly firstBounds: Bounds;
  bounds: Bounds;
  /** Stays 0 if nothing is animated. */
  time = 0;
  private readonly movingNodes: number[] = [];
  private readonly localBoxes: Box3[];
  private readonly stillBox = new Box3();
  private readonly reach = new Vector3();

  /** `last` is a pose of the same hierarchy, whose matrices are kept where they still hold. */
  constructor(graph: Graph, last?: Pose) {
    this.graph = graph;
    this.localBoxes = getOrMake(prototypeBoxes, graph.prototypes, () =>
      graph.prototypes.map(({ mesh }) => getOrMake(meshBoxes, mesh, () => measureMesh(mesh))),
    );
    this.states = new Uint8Array(graph.nodes.length);
    graph.nodes.forEach((node, index) => {
      const { parent, moves, state } = node;
      this.states[index] = parent < 0 ? state : state | this.states[parent];
      const isKept =
        !moves && node === last?.graph.nodes[index] && (parent < 0 || this.matrices[parent] === last.matrices[parent]);
      if (isKept) this.matrices[index] = last.matrices[index];
      else this.placeNode(index);
      if (moves) this.movingNodes.push(index);
    });
    const box = new Box3();
    graph.placements.forEach(({ node, rig }, index) => {
      if (rig || graph.nodes[node].moves) this.movingPlacements.push(index);
      else this.stillBox.union(this.worldBox(index, box));
    });
    this.deform();
    this.bounds = this.measure();
    this.firstBounds = this.bounds;
  }

  moveTo(time: number): void {
    if (time === this.time || !(this.movingNodes.length || this.deformed.size)) return;
    this.time = time;
    for (const index of this.movingNodes) this.placeNode(index);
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
    const { min, max } = (placed.rig && this.deformed.get(placement)?.box) ?? this.localBoxes[placed.prototype];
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
    const [all, box] = [this.stillBox.clone(), new Box3()];
    for (const placement of this.movingPlacements) all.union(this.worldBox(placement, box));
    return toBounds(all);
  }
}
