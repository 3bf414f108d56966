import { InputError } from '../../errors.ts';
import { sequence } from '../arrays.ts';
import { type Accessors, type Elements, unpack } from './accessors.ts';
import { type Asset, failAt } from './asset.ts';
import { type GltfPrimitive, lookUp } from './schema.ts';

const Mode = { triangles: 4, strip: 5, fan: 6 } as const;
const FLOAT = 5126;

const SIZES: Record<string, number[]> = {
  POSITION: [3],
  NORMAL: [3],
  TANGENT: [4],
  TEXCOORD: [2],
  COLOR: [3, 4],
  JOINTS: [4],
  WEIGHTS: [4],
};
const sizesOf = (name: string) => SIZES[name.split('_')[0]];

/** A primitive as the file has it, decompressed and checked. */
export interface Primitive {
  /** Three a triangle. */
  indices: Uint32Array;
  attributes: Record<string, Elements | undefined> & { POSITION: Elements };
}

export const hasTriangles = ({ mode, attributes }: GltfPrimitive): boolean =>
  mode >= Mode.triangles && 'POSITION' in attributes;

/** Reads POSITION, and those of `optional` that the primitive has. */
export async function readPrimitive(
  asset: Asset,
  accessors: Accessors,
  primitive: GltfPrimitive,
  optional: readonly string[],
  place: string,
): Promise<Primitive> {
  const names = ['POSITION', ...optional.filter((name) => name in primitive.attributes)];
  const draco = await readDraco(asset, primitive, names, place);
  const attributes = (draco?.attributes ?? {}) as Primitive['attributes'];
  for (const name of names) {
    attributes[name] ??= accessors.floats(primitive.attributes[name], sizesOf(name), `${place}.attributes.${name}`);
  }
  const vertexCount = attributes.POSITION.values.length / 3;
  for (const name of names) {
    const { values, size } = attributes[name] as Elements;
    if (values.length === vertexCount * size) continue;
    throw new InputError(`${place} has ${vertexCount} positions, but ${values.length / size} of ${name}`);
  }

  let corners = draco?.indices;
  if (primitive.indices !== undefined) corners ??= accessors.indices(primitive.indices, `${place}.indices`);
  if (!corners) {
    asset.budget.claim(vertexCount * 4, place);
    corners = sequence(vertexCount);
  }
  for (let i = 0; i < corners.length; i++) {
    if (corners[i] >= vertexCount) throw new InputError(`${place} uses vertex ${corners[i]}, but has ${vertexCount}`);
  }
  if (!draco && primitive.mode !== Mode.triangles) {
    asset.budget.claim(corners.length * 12, place);
    return { attributes, indices: unroll(corners, primitive.mode) };
  }
  const spare = corners.length % 3;
  if (spare) asset.warnings.add(`${place} ends with an incomplete triangle, which is left out.`);
  return { attributes, indices: spare ? corners.subarray(0, -spare) : corners };
}

/** A strip or a fan as separate triangles, with their corners in the order of the glTF specification. */
function unroll(corners: Uint32Array, mode: number): Uint32Array {
  const count = Math.max(corners.length - 2, 0);
  const indices = new Uint32Array(count * 3);
  const strip = mode === Mode.strip;
  for (let i = 0; i < count; i++) {
    indices[3 * i] = corners[strip ? i : i + 1];
    indices[3 * i + 1] = corners[strip ? i + 1 + (i % 2) : i + 2];
    indices[3 * i + 2] = corners[strip ? i + 2 - (i % 2) : 0];
  }
  return indices;
}

async function readDraco(asset: Asset, primitive: GltfPrimitive, wanted: readonly string[], place: string) {
  const extension = primitive.extensions?.KHR_draco_mesh_compression;
  if (!extension) return undefined;
  const names = wanted.filter((name) => name in extension.attributes);
  const formats = names.map((name) => lookUp(asset.gltf.accessors, primitive.attributes[name], 'accessors', place));
  const request = {
    bytes: asset.view(extension.bufferView, place),
    attributes: names.map((name, i) => ({ id: extension.attributes[name], componentType: formats[i].componentType })),
  };
  const mesh = await asset.decoders.draco(request).catch(failAt(place));
  asset.budget.spend(mesh.indices.byteLength, place);
  const attributes: Record<string, Elements> = {};
  for (const [i, name] of names.entries()) {
    const { bytes, size } = mesh.attributes[i];
    if (!sizesOf(name).includes(size)) throw new InputError(`${place}: its Draco data has a ${name} of size ${size}`);
    asset.budget.spend(mesh.vertexCount * size * 4, place);
    const values =
      formats[i].componentType === FLOAT
        ? new Float32Array(bytes.buffer)
        : unpack(new Float32Array(mesh.vertexCount * size), bytes, formats[i], size, place);
    attributes[name] = { values, size };
  }
  return { indices: mesh.indices, attributes };
}
