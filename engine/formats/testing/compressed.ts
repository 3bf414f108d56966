import { NodeIO } from '@gltf-transform/core';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { GltfBuilder } from './gltf.ts';

/** A GLB of a square whose corners are coloured by their positions. */
export async function compressedSquare(extension) {
  const file = new GltfBuilder([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]);
  file.primitive.indices = file.accessor(new Uint16Array([0, 1, 2, 0, 2, 3]), 'SCALAR');
  const colors = [0, 0, 0, 255, 255, 0, 0, 255, 255, 255, 0, 255, 0, 255, 0, 255];
  file.primitive.attributes.COLOR_0 = file.accessor(new Uint8Array(colors), 'VEC4', { normalized: true });
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions([extension]).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const document = await io.readBinary(new Uint8Array(file.glb()));
  document.createExtension(extension).setRequired(true);
  return Buffer.from(await io.writeBinary(document));
}
