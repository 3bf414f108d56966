import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  IcosahedronGeometry,
  LatheGeometry,
  Matrix4,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  TorusKnotGeometry,
  Vector2,
} from 'three';
import type { SubMeshEntry } from '../document/schema/objects.ts';
import type { Shape, ShapeEntry } from '../document/schema/shapes.ts';
import type { TriangleGeometry, Vec3 } from '../scene.ts';
import { placingOf, toVec3, worldMatrix } from './transform.ts';

const SEGMENTS = 64;
const RADIUS = 0.5;

/** How to make a shape, and about how many triangles that gives. */
interface Recipe {
  triangles: number;
  generate(): BufferGeometry;
}

export const detailed = (shape: ShapeEntry): Shape => (typeof shape === 'string' ? { type: shape } : shape);

function pair(value: number | readonly [number, number], ratio = 1, least = 0): readonly [number, number] {
  return typeof value === 'number' ? [value, ratio === 1 ? value : Math.max(least, Math.ceil(value * ratio))] : value;
}

function recipeOf(shape: Shape): Recipe {
  switch (shape.type) {
    case 'plane': {
      const [x, z] = pair(shape.segments ?? 1);
      const generate = () => new PlaneGeometry(...pair(shape.size ?? 1), x, z).applyMatrix4(Z_TO_Y);
      return { triangles: 2 * x * z, generate };
    }
    case 'disc': {
      const { radius = RADIUS, segments = SEGMENTS } = shape;
      return { triangles: segments, generate: () => new CircleGeometry(radius, segments).applyMatrix4(Z_TO_Y) };
    }
    case 'box':
      return { triangles: 12, generate: () => new BoxGeometry(...toVec3(shape.size ?? 1)) };
    case 'sphere': {
      const [around, down] = pair(shape.segments ?? SEGMENTS, 1 / 2, 2);
      return { triangles: 2 * around * down, generate: () => new SphereGeometry(shape.radius ?? RADIUS, around, down) };
    }
    case 'icosphere': {
      const { radius = RADIUS, segments = 8 } = shape;
      return { triangles: 20 * segments ** 2, generate: () => new IcosahedronGeometry(radius, segments - 1) };
    }
    case 'cylinder':
    case 'cone': {
      const { radius = RADIUS, height = 1, segments = SEGMENTS } = shape;
      const top = shape.type === 'cone' ? 0 : (shape.topRadius ?? radius);
      return { triangles: 4 * segments, generate: () => new CylinderGeometry(top, radius, height, segments) };
    }
    case 'capsule': {
      const { radius = RADIUS / 2, height = 1, segments = SEGMENTS } = shape;
      const middle = Math.max(0, height - 2 * radius);
      const generate = () => new CapsuleGeometry(radius, middle, Math.ceil(segments / 4), segments);
      return { triangles: segments ** 2, generate };
    }
    case 'torus': {
      const { radius = 0.375, tube = radius / 3 } = shape;
      const [along, around] = pair(shape.segments ?? SEGMENTS, 1 / 2, 3);
      const generate = () => new TorusGeometry(radius, tube, around, along).applyMatrix4(Z_TO_Y);
      return { triangles: 2 * along * around, generate };
    }
    case 'knot': {
      const { radius = 0.28, tube = radius * 0.3 } = shape;
      const [along, around] = pair(shape.segments ?? 4 * SEGMENTS, 1 / 8, 3);
      const generate = () => new TorusKnotGeometry(radius, tube, along, around).applyMatrix4(Z_TO_Y);
      return { triangles: 2 * along * around, generate };
    }
    case 'lathe': {
      const { profile, segments = SEGMENTS } = shape;
      const generate = () =>
        new LatheGeometry(
          profile.map((point) => new Vector2(...point)),
          segments,
        );
      return { triangles: 2 * profile.length * segments, generate };
    }
    case 'triangles':
      return { triangles: shape.indices?.length ?? shape.positions.length / 3, generate: () => listedTriangles(shape) };
  }
}

// three's flat shapes face +Z. Written out, the quarter turn leaves a plane at exactly y = 0.
const Z_TO_Y = new Matrix4(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);

function listedTriangles({ positions, indices, uvs }: Shape & { type: 'triangles' }): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions.flat(), 3));
  if (indices) geometry.setIndex(indices.flat());
  if (uvs)
    geometry.setAttribute(
      'uv',
      new Float32BufferAttribute(
        uvs.flatMap(([u, v]) => [u, 1 - v]),
        2,
      ),
    );
  geometry.computeVertexNormals();
  return geometry;
}

export function primitiveCount({ shape, boxes }: SubMeshEntry): number {
  if (shape) return recipeOf(detailed(shape)).triangles;
  return typeof boxes === 'object' && 'grid' in boxes ? boxes.grid[0] * boxes.grid[1] * boxes.grid[2] : 0;
}

/**
 * A turn of 2π leaves about 1e-16 where the start of the turn has 0. Zeroing it makes both sides of a seam, and all
 * the vertices of a pole, the very same numbers, so that no ray slips through.
 */
function closeSeams(positions: Float32Array): void {
  const noise = positions.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) * 1e-12;
  for (let index = 0; index < positions.length; index++) if (Math.abs(positions[index]) <= noise) positions[index] = 0;
}

/** Generates a shape with `part`'s transform baked in. */
export function shapeGeometry(shape: Shape, part: SubMeshEntry): TriangleGeometry {
  const geometry = recipeOf(shape).generate();
  const attribute = (name: string) => geometry.attributes[name]?.array as Float32Array | undefined;
  const positions = attribute('position') as Float32Array;
  if (shape.type !== 'triangles') closeSeams(positions);
  const transform = new Matrix4().fromArray(worldMatrix(undefined, placingOf(part)));
  geometry.applyMatrix4(transform);
  const indices = geometry.index
    ? Uint32Array.from(geometry.index.array)
    : Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  // A baked mirror would turn the shape inside out.
  if (transform.determinant() < 0)
    for (let at = 0; at < indices.length; at += 3) indices.subarray(at, at + 3).reverse();
  const uvs = attribute('uv')?.map((value, index) => (index % 2 ? 1 - value : value));
  return {
    kind: 'triangles',
    positions,
    indices,
    ...(!shape.flat && { normals: attribute('normal') }),
    ...(uvs && { uvs }),
  };
}

/** Unit cells from the origin, numbered along X first, then Y, then Z. */
export function gridBoxes([width, height, depth]: Vec3): Float32Array {
  const boxes = new Float32Array(6 * width * height * depth);
  let at = 0;
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at += 6) boxes.set([x, y, z, x + 1, y + 1, z + 1], at);
    }
  }
  return boxes;
}
