import { Box3, Matrix4, Vector3 } from 'three';
import type { ModelNode } from '../../formats/model.ts';
import type { Deformation, Matrix, Mesh } from '../scene.ts';
import type { Morphing } from './animation.ts';
import type { GraphNode } from './graph.ts';
import { getOrMake, sameItems } from './memo.ts';
import { worldMatrix } from './transform.ts';

/** What deforms one instance. A skinned one lies in the space of its object, so that moving that deforms nothing. */
export interface Rig {
  /** `root` is the object, and `first` the first of its model's nodes, in `Graph.nodes`. */
  skin?: NonNullable<ModelNode['skin']> & { root: number; first: number };
  weights?: readonly number[];
  morphing?: Morphing;
}

export function rigOf(node: ModelNode, morphing: Morphing | undefined, root: number, first: number): Rig | undefined {
  if (!node.skin && !morphing && !node.weights) return undefined;
  const geometries = node.mesh?.geometries.filter((geometry) => geometry.kind === 'triangles') ?? [];
  const skin = node.skin && geometries.some((geometry) => geometry.skin) ? { ...node.skin, root, first } : undefined;
  const targets = geometries.reduce((most, { morphTargets }) => Math.max(most, morphTargets?.length ?? 0), 0);
  if (!targets || !(morphing || node.weights?.some(Boolean))) return skin && { skin };
  return { skin, morphing, weights: Array.from({ length: targets }, (_, index) => node.weights?.[index] ?? 0) };
}

/** Works out deformations at one time. Meshes that share a skeleton share the work. */
export class Deformer {
  private readonly nodes: readonly GraphNode[];
  private readonly time: number;
  private readonly inModel = new Map<number, Matrix>();

  constructor(nodes: readonly GraphNode[], time: number) {
    this.nodes = nodes;
    this.time = time;
  }

  /** Gives back `last` if it still holds. */
  deform({ skin, weights, morphing }: Rig, last: Deformation | undefined): Deformation {
    const animated = morphing?.at(this.time);
    const deformation = {
      ...(weights && { weights: Float32Array.from(weights, (weight, index) => animated?.[index] ?? weight) }),
      ...(skin && { joints: this.joints(skin) }),
    };
    return last && sameDeformation(last, deformation) ? last : deformation;
  }

  private joints({ joints, inverseBindMatrices, root, first }: NonNullable<Rig['skin']>): Float32Array {
    const rows = new Float32Array(12 * joints.length);
    const [matrix, unbind] = [new Matrix4(), new Matrix4()];
    joints.forEach((joint, index) => {
      matrix.fromArray(this.matrixInModel(first + joint, root)).multiply(unbind.fromArray(inverseBindMatrices[index]));
      rows.set(matrix.transpose().elements.slice(0, 12), 12 * index);
    });
    return rows;
  }

  private matrixInModel(node: number, root: number): Matrix {
    const chain: number[] = [];
    for (let next = node; next !== root && !this.inModel.has(next); next = this.nodes[next].parent) chain.push(next);
    for (const index of chain.reverse()) {
      const { parent, rest, motion } = this.nodes[index];
      this.inModel.set(index, worldMatrix(this.inModel.get(parent), motion?.at(this.time, rest) ?? rest));
    }
    return this.inModel.get(node) as Matrix;
  }
}

export const sameDeformation = (a: Deformation | undefined, b: Deformation | undefined): boolean =>
  a === b || (!!a && !!b && sameItems(a.weights ?? [], b.weights ?? []) && sameItems(a.joints ?? [], b.joints ?? []));

/** How far a mesh's parts reach: the box of each morph target's offsets, and of the vertices that each joint moves. */
interface Reach {
  targets: Box3[];
  joints: Box3[];
  unskinned: Box3;
}

const reaches = new WeakMap<Mesh, Reach>();

function measureReach({ geometries }: Mesh): Reach {
  const reach: Reach = { targets: [], joints: [], unskinned: new Box3() };
  const point = new Vector3();
  const add = (box: Box3, values: Float32Array, vertex: number) => {
    point.fromArray(values, 3 * vertex);
    if (Number.isFinite(point.x + point.y + point.z)) box.expandByPoint(point);
  };
  for (const geometry of geometries) {
    if (geometry.kind !== 'triangles') continue;
    const { positions, skin, morphTargets = [] } = geometry;
    const vertices = positions.length / 3;
    morphTargets.forEach(({ positions: offsets }, target) => {
      reach.targets[target] ??= new Box3(new Vector3(), new Vector3());
      if (offsets) for (let vertex = 0; vertex < vertices; vertex++) add(reach.targets[target], offsets, vertex);
    });
    if (!skin) for (let vertex = 0; vertex < vertices; vertex++) add(reach.unskinned, positions, vertex);
    skin?.weights.forEach((weight, at) => {
      if (!weight) return;
      reach.joints[skin.joints[at]] ??= new Box3();
      add(reach.joints[skin.joints[at]], positions, Math.floor((at * vertices) / skin.weights.length));
    });
  }
  return reach;
}

/** A box around a deformed mesh, found without visiting its vertices: each is a blend of where its joints take it. */
export function deformedBox(mesh: Mesh, { weights, joints }: Deformation): Box3 {
  const reach = getOrMake(reaches, mesh, () => measureReach(mesh));
  const [low, high] = [new Vector3(), new Vector3()];
  reach.targets.forEach(({ min, max }, target) => {
    const weight = weights?.[target] ?? 0;
    low.addScaledVector(weight < 0 ? max : min, weight);
    high.addScaledVector(weight < 0 ? min : max, weight);
  });
  const morphed = ({ min, max }: Box3) => new Box3(min.clone().add(low), max.clone().add(high));
  const box = morphed(reach.unskinned);
  reach.joints.forEach((part, joint) => {
    const matrix = new Matrix4();
    if (joints) matrix.fromArray([...joints.subarray(12 * joint, 12 * joint + 12), 0, 0, 0, 1]).transpose();
    box.union(morphed(part).applyMatrix4(matrix));
  });
  return box;
}
