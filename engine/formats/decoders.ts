import type { Bitmap, LinearImage } from '../scene/scene.ts';
import type { DracoMesh, DracoRequest } from './codecs/draco.ts';
import type { TangentRequest, Tangents } from './codecs/mikktspace.ts';
import { decodeImage } from './decode-image.ts';
import type { MeshFile } from './meshes/mesh-file.ts';

const MESH_READERS = {
  obj: () => import('./meshes/obj.ts'),
  ply: () => import('./meshes/ply.ts'),
  stl: () => import('./meshes/stl.ts'),
};

export type MeshFormat = keyof typeof MESH_READERS;

export interface FileRequest {
  bytes: Uint8Array;
  /** For messages only. */
  name: string;
}

/** The slow parts of loading, as calls on plain data, so that a host can run them on other threads. */
export interface Decoders {
  draco(request: DracoRequest): Promise<DracoMesh>;
  image(request: FileRequest): Promise<Bitmap>;
  /** Any image as light: finite, not negative and opaque. */
  linearImage(request: FileRequest): Promise<LinearImage>;
  meshFile(request: { bytes: Uint8Array; format: MeshFormat }): Promise<MeshFile>;
  tangents(request: TangentRequest): Promise<Tangents | undefined>;
}

export const localDecoders: Decoders = {
  draco: async (request) => (await import('./codecs/draco.ts')).decodeDraco(request),
  image: ({ bytes, name }) => decodeImage(bytes, name),
  linearImage: async ({ bytes, name }) => (await import('./decode-radiance.ts')).decodeRadiance(bytes, name),
  meshFile: async ({ bytes, format }) => (await MESH_READERS[format]()).read(bytes),
  tangents: async (request) => (await import('./codecs/mikktspace.ts')).computeTangents(request),
};
