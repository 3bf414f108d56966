import type { Bitmap } from '../scene/scene.ts';
import type { DracoMesh, DracoRequest } from './codecs/draco.ts';
import { decodeImage } from './decode-image.ts';

/** The slow parts of loading, as calls on plain data, so that a host can run them on other threads. */
export interface Decoders {
  draco(request: DracoRequest): Promise<DracoMesh>;
  image(request: { bytes: Uint8Array; name: string }): Promise<Bitmap>;
}

export const localDecoders: Decoders = {
  draco: async (request) => (await import('./codecs/draco.ts')).decodeDraco(request),
  image: ({ bytes, name }) => decodeImage(bytes, name),
};
