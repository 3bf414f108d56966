import type { DataType, DecoderModule } from 'draco3dgltf';
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
// @ts-expect-error: only the package's entry has types, and that brings the encoder with it.
import createDecoderModule from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { InputError } from '../../errors.ts';
import { dataUrlBytes } from '../data-url.ts';

export interface DracoRequest {
  bytes: Uint8Array;
  /** The attributes wanted: Draco's id and glTF's component type. */
  attributes: readonly { id: number; componentType: number }[];
}

export interface DracoMesh {
  indices: Uint32Array;
  vertexCount: number;
  /** Tightly packed, in the order asked. */
  attributes: { bytes: Uint8Array; size: number }[];
}

const ready: Promise<DecoderModule> = createDecoderModule({ wasmBinary: dataUrlBytes(wasm), printErr() {} });

export async function decodeDraco({ bytes, attributes }: DracoRequest): Promise<DracoMesh> {
  const draco = await ready;
  const types: Record<number, [type: DataType, bytes: number]> = {
    5120: [draco.DT_INT8, 1],
    5121: [draco.DT_UINT8, 1],
    5122: [draco.DT_INT16, 2],
    5123: [draco.DT_UINT16, 2],
    5125: [draco.DT_UINT32, 4],
    5126: [draco.DT_FLOAT32, 4],
  };
  const copyOut = (length: number, fill: (pointer: number) => void): Uint8Array => {
    const pointer = draco._malloc(length);
    fill(pointer);
    const copy = draco.HEAPU8.slice(pointer, pointer + length);
    draco._free(pointer);
    return copy;
  };

  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  const source = draco._malloc(bytes.length);
  try {
    // Given an array, the bindings would copy it byte by byte; they take a pointer too.
    draco.HEAPU8.set(bytes, source);
    const status = decoder.DecodeArrayToMesh(source, bytes.length, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    const indexBytes = mesh.num_faces() * 12;
    return {
      vertexCount: mesh.num_points(),
      indices: new Uint32Array(
        copyOut(indexBytes, (to) => decoder.GetTrianglesUInt32Array(mesh, indexBytes, to)).buffer,
      ),
      attributes: attributes.map(({ id, componentType }) => {
        const attribute = decoder.GetAttributeByUniqueId(mesh, id);
        if (!attribute.ptr) throw new Error(`it has no attribute ${id}`);
        const [type, width] = types[componentType];
        const size = attribute.num_components();
        const length = mesh.num_points() * size * width;
        const fill = (to: number) => decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, length, to);
        return { bytes: copyOut(length, fill), size };
      }),
    };
  } catch (error) {
    throw new InputError(`its Draco data is damaged (${(error as Error).message})`);
  } finally {
    draco._free(source);
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}

declare module 'draco3d' {
  interface Decoder {
    DecodeArrayToMesh(pointer: number, length: number, mesh: Mesh): Status;
  }
  interface Attribute {
    ptr: number;
  }
}
