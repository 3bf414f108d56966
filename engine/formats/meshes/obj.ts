import { Vector3 } from 'three';
import { flipV, gather, sequence } from '../arrays.ts';
import { linearColors, type MeshFile, recentre } from './mesh-file.ts';
import { FLAT, HAS_NORMALS, ObjStatements } from './obj-statements.ts';
import { numberDistinct, weldByMaterial } from './weld.ts';

export function read(bytes: Uint8Array): MeshFile {
  const obj = new ObjStatements(bytes);
  const { positions, origin } = recentre(obj.positions.values());
  const [uvs, normals] = [flipV(obj.uvs.values()), obj.normals.values()];
  const colors = obj.colors.length > 0 ? linearColors(obj.colors.values()) : undefined;

  const objects = obj.objects.flatMap(({ name, first }, i) => {
    const end = obj.objects[i + 1]?.first ?? obj.material.length;
    if (end === first) return [];
    const [vertex, uv, normal] = obj.corners.map(({ room }) => room.subarray(3 * first, 3 * end));
    const groups = obj.smoothing.room.subarray(3 * first, 3 * end);
    const corners = {
      positions: gather(positions, 3, vertex),
      normals: groups.some((group) => group > FLAT) ? gather(normals, 3, normal) : undefined,
      uvs: uv.some(Boolean) ? gather(uvs, 2, uv) : undefined,
      colors: colors && gather(colors, 4, vertex),
    };
    if (corners.normals) smoothNormals(corners.normals, corners.positions, groups);
    return { name, ...weldByMaterial(corners, sequence(vertex.length), obj.material.room.subarray(first, end)) };
  });
  const materials = [...obj.materials.keys()].map((name) => ({ name }));
  return { objects, materials, libraries: obj.libraries, origin, warnings: [...obj.warnings] };
}

/** Where a face has no normals, those of its smoothing group's faces are averaged, each by its angle. */
function smoothNormals(normals: Float32Array, positions: Float32Array, groups: Float32Array): void {
  const bare = sequence(groups.length).filter((corner) => groups[corner] !== HAS_NORMALS);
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
