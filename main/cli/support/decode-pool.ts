import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { transfer, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { InputError } from '../../../engine/errors.ts';
import { type Decoders, localDecoders } from '../../../engine/formats/decoders.ts';

const MAX_THREADS = Math.min(availableParallelism(), 12);
/** About as much compressed data as decodes in the time that a thread takes to start. */
const BYTES_WORTH_A_THREAD = 200_000;

interface Lane {
  decoders: Decoders;
  bytes: number;
  worker?: Worker;
  crashed?: Promise<never>;
}

/**
 * Decodes on as many threads as the work repays. Jobs are handed out at once, not as threads come free, so that they go
 * on while the GPU's driver blocks this thread.
 */
export class DecodePool implements Decoders {
  private readonly lanes: Lane[] = [];
  private readonly local: Lane = { decoders: localDecoders, bytes: 0 };
  private closed = false;
  private markBusy = (): void => {};
  /** Resolves once threads have the first batch of jobs. */
  readonly busy = new Promise<void>((resolve) => {
    this.markBusy = resolve;
  });

  draco: Decoders['draco'] = (request) => this.run(request, (decoders, copy) => decoders.draco(copy));
  image: Decoders['image'] = (request) => this.run(request, (decoders, copy) => decoders.image(copy));

  close(): void {
    this.closed = true;
    for (const { worker } of this.lanes) void worker?.terminate();
  }

  private async run<Request extends { bytes: Uint8Array }, Result>(
    request: Request,
    job: (decoders: Decoders, request: Request) => Promise<Result>,
  ): Promise<Result> {
    // Parts of a failed load may still ask, and a new thread would keep the process alive.
    if (this.closed) throw new InputError('loading has stopped');
    const lane = this.laneFor(request.bytes.length);
    lane.bytes += request.bytes.length;
    if (lane === this.local) return job(lane.decoders, request);
    // A view would take the whole file with it.
    const bytes = request.bytes.slice();
    void nextTurn().then(this.markBusy);
    try {
      return (await Promise.race([
        job(lane.decoders, transfer({ ...request, bytes }, [bytes.buffer])),
        lane.crashed,
      ])) as Result;
    } catch (error) {
      // An error's name crosses threads, but not its class.
      throw error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;
    }
  }

  private laneFor(bytes: number): Lane {
    if (this.lanes.length === 0 && this.local.bytes + bytes < BYTES_WORTH_A_THREAD) return this.local;
    const [idlest] = this.lanes.sort((a, b) => a.bytes - b.bytes);
    if (idlest && (idlest.bytes < BYTES_WORTH_A_THREAD || this.lanes.length === MAX_THREADS)) return idlest;
    const worker = new Worker(join(import.meta.dirname, 'decode-worker.js'));
    const crashed = new Promise<never>((_, reject) => worker.once('error', reject));
    const lane = { decoders: wrap<Decoders>(nodeEndpoint(worker)), bytes: 0, worker, crashed };
    this.lanes.push(lane);
    return lane;
  }
}
