import { type BufferGeometry, type Mesh, Vector3 } from 'three';
import { OBJLoader } from 'three/examples/jsm/loaders/OBJLoader.js';
import { flipV, sequence, toRgba } from '../arrays.ts';
import type { MeshFile } from './mesh-file.ts';
import { HAS_NORMALS, ObjStatements } from './obj-statements.ts';
import { triangulate } from './polygon.ts';
import { numberDistinct, weldByMaterial } from './weld.ts';

export function read(bytes: Uint8Array): MeshFile {
  const { text, faces, materials, libraries, origin, warnings } = new ObjStatements(bytes);
  let face = 0;
  const objects = (new OBJLoader().parse(text).children as Mesh[]).map(({ name, geometry }) => {
    const { position: positions, normal: normals, uv: uvs, color: colors } = arraysOf(geometry);
    const corners = sequence(positions.length / 3);
    const materialOfTriangle = new Uint32Array(corners.length / 3);
    const smoothing = new Float32Array(corners.length);
    let isFlat = true;
    for (let first = 0; first < corners.length; face++) {
      const [count, group] = [faces.corners[face], faces.smoothing[face]];
      const end = first + 3 * (count - 2);
      if (count > 3) retriangulate(positions, corners, first, count);
      materialOfTriangle.fill(faces.material[face], first / 3, end / 3);
      // A flat face is a group of its own.
      smoothing.fill(group || -2 - face, first, end);
      isFlat &&= group === 0;
      first = end;
    }
    if (!isFlat) smoothNormals(normals, positions, corners, smoothing);
    const vertices = {
      positions,
      normals: isFlat ? undefined : normals,
      uvs: uvs && flipV(uvs),
      colors: colors && toRgba(colors, 3),
    };
    return { name, ...weldByMaterial(vertices, corners, materialOfTriangle) };
  });
  return {
    objects,
    materials: [...materials.keys()].map((name) => ({ name })),
    libraries,
    origin,
    warnings: [...warnings],
  };
}

const arraysOf = ({ attributes }: BufferGeometry) =>
  Object.fromEntries(Object.entries(attributes).map(([name, { array }]) => [name, array as Float32Array]));

/** The loader made a fan of the polygon, from the corner `first` on, which is wrong if it is concave. */
function retriangulate(positions: Float32Array, corners: Uint32Array, first: number, count: number): void {
  const outline = [first, first + 1];
  for (let i = 2; i < count; i++) outline.push(first + 3 * i - 4);
  for (const [i, corner] of triangulate(positions, outline).entries()) corners[first + i] = outline[corner];
}

/** Where a face has no normals, those of its smoothing group's faces are averaged, each by its angle. */
function smoothNormals(
  normals: Float32Array,
  positions: Float32Array,
  corners: Uint32Array,
  groups: Float32Array,
): void {
  const bare = corners.filter((corner) => groups[corner] !== HAS_NORMALS);
  const { ids, firsts } = numberDistinct(
    [
      [positions, 3],
      [groups, 1],
    ],
    bare,
  );
  const sums = new Float64Array(firsts.length * 3);
  const [apex, a, b] = [new Vector3(), new Vector3(), new Vector3()];
  for (let i = 0; i < bare.length; i++) {
    const triangle = i - (i % 3);
    apex.fromArray(positions, 3 * bare[i]);
    a.fromArray(positions, 3 * bare[triangle + ((i + 1) % 3)]).sub(apex);
    b.fromArray(positions, 3 * bare[triangle + ((i + 2) % 3)]).sub(apex);
    const angle = a.angleTo(b);
    if (angle > 0)
      a.cross(b)
        .setLength(angle)
        .add(b.fromArray(sums, 3 * ids[i]))
        .toArray(sums, 3 * ids[i]);
  }
  for (let i = 0; i < bare.length; i++)
    a.fromArray(sums, 3 * ids[i])
      .normalize()
      .toArray(normals, 3 * bare[i]);
}
