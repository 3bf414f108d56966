import { type MessagePort, parentPort } from 'node:worker_threads';
import { expose, transfer } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { type Decoders, localDecoders } from '../../../engine/formats/decoders.ts';

const decoders: Decoders = {
  async draco(request) {
    const mesh = await localDecoders.draco(request);
    return transfer(mesh, [mesh.indices.buffer, ...mesh.attributes.map(({ bytes }) => bytes.buffer)]);
  },
  async image(request) {
    const image = await localDecoders.image(request);
    return transfer(image, [image.pixels.buffer]);
  },
};

expose(decoders, nodeEndpoint(parentPort as MessagePort));
