import { type Assets, assetOf } from '../assets.ts';
import type { SubMeshEntry } from '../document/schema/objects.ts';
import type { Geometry, Mesh } from '../scene.ts';
import { Interner, identityOf } from './memo.ts';
import { detailed, gridBoxes, shapeGeometry } from './shapes.ts';

const meshes = new Interner<Mesh>();

function geometryOf(part: SubMeshEntry, assets: Assets): Geometry {
  const { shape, boxes = [] } = part;
  if (shape) return shapeGeometry(detailed(shape), part);
  if (typeof boxes === 'string') return { kind: 'boxes', boxes: assetOf(assets.boxes, boxes) };
  return { kind: 'boxes', boxes: 'grid' in boxes ? gridBoxes(boxes.grid) : Float32Array.from(boxes.flat()) };
}

function keyOf({ shape, boxes, position, rotation, scale }: SubMeshEntry, assets: Assets): unknown {
  if (shape) return [Object.entries(detailed(shape)).sort(([a], [b]) => (a < b ? -1 : 1)), position, rotation, scale];
  return typeof boxes === 'string' ? identityOf(assetOf(assets.boxes, boxes)) : { boxes };
}

/** The mesh of built-in parts. Equal parts give the very same mesh, so that they share a tree. */
export function meshOf(parts: readonly SubMeshEntry[], assets: Assets): Mesh {
  const key = JSON.stringify(parts.map((part) => keyOf(part, assets)));
  return meshes.get(key, () => ({ geometries: parts.map((part) => geometryOf(part, assets)) }));
}
