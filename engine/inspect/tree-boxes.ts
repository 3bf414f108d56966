import { mat4d, vec3d } from 'wgpu-matrix';
import { BOX_SIZE } from '../accel/boxes.ts';
import { Link, linkAt, ROW_WORDS, unpackBoxes } from '../accel/node-format.ts';
import { depthOf, rootOf, type TreeLayout } from '../accel/scene-trees.ts';
import type { Instance, Matrix } from '../scene/scene.ts';
import type { Ray } from './capture.ts';

const MAX_BOXES = 4096;

export interface TreeBoxes {
  /** Eight world-space corners a box, x changing fastest, then y, then z: an instance's boxes are not axis-aligned. */
  corners: Float32Array;
  /** Whether there are more at this level than are given. */
  isCut: boolean;
  /** The deepest level that any path of the tree reaches. */
  levels: number;
}

interface Branch {
  link: number;
  transform?: Matrix;
}

/** The boxes that many levels below the root, from 1, as the GPU holds them. With a ray, only those that it meets. */
export function treeBoxes(
  layout: TreeLayout,
  instances: readonly Instance[],
  level: number,
  ray: Ray | undefined,
  nodes: Uint32Array,
): TreeBoxes {
  const corners: number[] = [];
  let isCut = false;
  const visit = ({ link, transform }: Branch, depth: number): void => {
    if (link >= Link.instance && link < Link.end) {
      const index = link - Link.instance;
      const transform = instances[index].transform.map((value, i) => value - (layout.origin[i - 12] ?? 0));
      visit({ link: rootOf(layout, index), transform }, depth);
    }
    if (link >= Link.box || isCut) return;
    const boxes = new Float32Array(2 * BOX_SIZE);
    unpackBoxes(nodes, link * ROW_WORDS, boxes);
    for (const side of [0, 1]) {
      const box = boxes.subarray(side * BOX_SIZE);
      if (ray && !meets(ray, box, transform)) continue;
      if (depth < level) visit({ link: nodes[linkAt(link * ROW_WORDS, side)], transform }, depth + 1);
      else if (corners.length === 24 * MAX_BOXES) isCut = true;
      else {
        for (let corner = 0; corner < 8; corner++) {
          const point = [0, 1, 2].map((axis) => box[axis + 3 * ((corner >> axis) & 1)]);
          corners.push(...(transform ? vec3d.transformMat4(point, transform as number[]) : point));
        }
      }
    }
  };
  visit({ link: layout.root }, 1);
  return { corners: Float32Array.from(corners), isCut, levels: depthOf(layout) };
}

function meets({ origin, direction, tMin, tMax }: Ray, box: Float32Array, transform?: Matrix): boolean {
  const inverse = transform ? mat4d.inverse(transform as number[]) : mat4d.identity();
  const [from, along] = [
    vec3d.transformMat4([...origin], inverse),
    vec3d.transformMat4Upper3x3([...direction], inverse),
  ];
  let [near, far] = [tMin, tMax];
  for (let axis = 0; axis < 3; axis++) {
    const [a, b] = [0, 3].map((side) => (box[side + axis] - from[axis]) / (along[axis] || Number.MIN_VALUE));
    near = Math.max(near, Math.min(a, b));
    far = Math.min(far, Math.max(a, b));
  }
  return near <= far;
}
