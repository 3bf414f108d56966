import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { Role } from './head-start.ts';

/** Each gives what the thread then holds and serves. */
const ROLES: Record<Role, () => Promise<unknown>> = {
  async compiler() {
    const [{ draftKernel }, { rehearsalInputs }] = await Promise.all([
      import('../../../engine/tracer/draft.ts'),
      import('../../../engine/tracer/draft-rehearsal.ts'),
    ]);
    await draftKernel(rehearsalInputs());
    return draftKernel;
  },
  /** The drivers stay loaded for as long as the adapter lives. */
  async driver() {
    const gpu = (await import('webgpu')).create([]);
    return [gpu, await gpu.requestAdapter({ powerPreference: 'high-performance' })];
  },
};

expose(await ROLES[workerData as Role](), nodeEndpoint(parentPort as MessagePort));
