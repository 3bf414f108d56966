import { Box3, Vector3 } from 'three';
import type { Bounds, Matrix, Mesh } from '../scene.ts';
import type { Graph } from './graph.ts';
import { getOrMake } from './memo.ts';
import { worldMatrix } from './transform.ts';

const meshBoxes = new WeakMap<Mesh, Box3>();

/** Leaves out vertices that no triangle uses, and those that are not finite, as no ray meets them. */
function measureMesh({ geometries }: Mesh): Box3 {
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
  readonly movingPlacements: number[] = [];
  /** The bounds at time 0. */
  readonly firstBounds: Bounds;
  bounds: Bounds;
  /** Stays 0 if nothing is animated. */
  time = 0;
  private readonly movingNodes: number[] = [];
  private readonly localBoxes: Box3[];
  private readonly stillBox = new Box3();

  constructor(graph: Graph) {
    this.graph = graph;
    this.localBoxes = graph.prototypes.map(({ mesh }) => getOrMake(meshBoxes, mesh, () => measureMesh(mesh)));
    graph.nodes.forEach(({ moves }, index) => {
      this.placeNode(index);
      if (moves) this.movingNodes.push(index);
    });
    const box = new Box3();
    graph.placements.forEach(({ node }, index) => {
      if (graph.nodes[node].moves) this.movingPlacements.push(index);
      else this.stillBox.union(this.worldBox(index, box));
    });
    this.bounds = this.measure();
    this.firstBounds = this.bounds;
  }

  moveTo(time: number): void {
    if (time === this.time || !this.movingNodes.length) return;
    this.time = time;
    for (const index of this.movingNodes) this.placeNode(index);
    this.bounds = this.measure();
  }

  /** Sets `box` to a placement's box in world space (Arvo 1990). It is empty if no ray can meet the placement. */
  worldBox(placement: number, box: Box3): Box3 {
    const { node, prototype } = this.graph.placements[placement];
    const { min, max } = this.localBoxes[prototype];
    const matrix = this.matrices[node];
    for (let axis = 0; axis < 3; axis++) {
      const [x, y, z, origin] = [matrix[axis], matrix[4 + axis], matrix[8 + axis], matrix[12 + axis]];
      const low =
        origin + Math.min(x * min.x, x * max.x) + Math.min(y * min.y, y * max.y) + Math.min(z * min.z, z * max.z);
      const high =
        origin + Math.max(x * min.x, x * max.x) + Math.max(y * min.y, y * max.y) + Math.max(z * min.z, z * max.z);
      if (!Number.isFinite(high - low)) return box.makeEmpty();
      box.min.setComponent(axis, low);
      box.max.setComponent(axis, high);
    }
    return box;
  }

  private placeNode(index: number): void {
    const { parent, rest, motion } = this.graph.nodes[index];
    this.matrices[index] = worldMatrix(parent < 0 ? undefined : this.matrices[parent], motion?.at(this.time) ?? rest);
  }

  private measure(): Bounds {
    const [all, box] = [this.stillBox.clone(), new Box3()];
    for (const placement of this.movingPlacements) all.union(this.worldBox(placement, box));
    return toBounds(all);
  }
}
