import { type MessagePort, parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { serveDecoders } from '../../../engine/formats/decode-pool.ts';

serveDecoders(nodeEndpoint(parentPort as MessagePort));
