import type { TriangleGeometry } from '../scene/scene.ts';
import { gather } from './arrays.ts';
import type { Loading } from './load-image.ts';

/** Adds MikkTSpace tangents where there are normals and UVs to make them from. Triangles keep their order. */
export async function withTangents(
  geometry: TriangleGeometry,
  uvSet: 0 | 1,
  { decoders, budget }: Loading,
  place: string,
): Promise<TriangleGeometry> {
  const { positions, normals, skin, morphTargets } = geometry;
  const uvs = uvSet ? geometry.uvs1 : geometry.uvs;
  if (!normals || !uvs) return geometry;
  const vertexCount = positions.length / 3;
  budget.claim(vertexCount * 16 + geometry.indices.byteLength, place);
  const result = await decoders.tangents({ positions, normals, uvs, indices: geometry.indices });
  if (!result) return geometry;
  const { tangents, indices, sources } = result;
  if (sources.length === vertexCount) return { ...geometry, tangents };

  function extended<T extends Float32Array | Uint32Array | undefined>(values: T): T {
    if (!values) return values;
    const size = values.length / vertexCount;
    budget.spend(sources.length * size * 4, place);
    return gather(values, size, sources) as T;
  }
  return {
    kind: 'triangles',
    indices,
    tangents,
    positions: extended(positions),
    normals: extended(normals),
    uvs: extended(geometry.uvs),
    uvs1: extended(geometry.uvs1),
    colors: extended(geometry.colors),
    skin: skin && { joints: extended(skin.joints), weights: extended(skin.weights) },
    morphTargets: morphTargets?.map((target) => ({
      positions: extended(target.positions),
      normals: extended(target.normals),
    })),
  };
}
