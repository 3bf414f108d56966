import { type Endpoint, expose, transfer, wrap } from 'comlink';
import { InputError } from '../errors.ts';
import { readImageHeader } from './decode-image.ts';
import { type Decoders, localDecoders } from './decoders.ts';

type Kind = keyof Decoders;
type Request<K extends Kind> = Parameters<Decoders[K]>[0];
type Decode = (kind: Kind, request: object) => Promise<unknown>;

/** A thread that calls `serveDecoders`. */
export interface DecodeThread {
  endpoint: Endpoint;
  crashed: Promise<never>;
  stop(): void;
}

const MAX_THREADS = 12;
const THREAD_START_MS = 30;
/** WASM never gives memory back, so threads that have had no work for this long are stopped. */
const IDLE_MS = 2000;

/** Rough milliseconds, to share the work out by. */
const COSTS: { [K in Kind]: (request: Request<K>) => number } = {
  draco: ({ bytes }) => bytes.length / 8000,
  image({ bytes, name }) {
    const { width, height } = readImageHeader(bytes, name);
    return (width * height) / 80_000 + bytes.length / 40_000;
  },
  linearImage: ({ bytes }) => bytes.length / 8000,
  meshFile: ({ bytes }) => bytes.length / 20_000,
  tangents: ({ indices }) => indices.length / 2000,
};

interface Job {
  kind: Kind;
  request: object;
  cost: number;
  settle(result: Promise<unknown>): void;
}

interface Lane {
  decode: Decode;
  /** The cost of its unfinished jobs. */
  load: number;
  thread: DecodeThread;
}

const decodeHere: Decode = (kind, request) => localDecoders[kind](request as never);

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value ? Object.values(value).flatMap(buffersIn) : [];
}

export function serveDecoders(endpoint?: Endpoint): void {
  const decode: Decode = async (kind, request) => {
    const result = await decodeHere(kind, request);
    return result && transfer(result, [...new Set(buffersIn(result))]);
  };
  expose(decode, endpoint);
}

/**
 * Decodes on as many threads as the work repays. Jobs are handed out at once, the longest first, and not as threads
 * come free, so that they go on while the GPU's driver blocks this thread.
 */
export class DecodePool implements Decoders {
  private lanes: Lane[] = [];
  private readonly maxThreads: number;
  private waiting: Job[] = [];
  private unfinished = 0;
  private idleTimer?: ReturnType<typeof setTimeout>;
  private spentHere = 0;
  private closed = false;
  private markBusy = (): void => {};
  /** Resolves once threads have the first batch of jobs. */
  readonly busy = new Promise<void>((resolve) => {
    this.markBusy = resolve;
  });

  constructor(
    private readonly startThread: () => DecodeThread,
    cores: number,
  ) {
    this.maxThreads = Math.min(cores, MAX_THREADS);
  }

  draco = this.decoder('draco');
  image = this.decoder('image');
  linearImage = this.decoder('linearImage');
  meshFile = this.decoder('meshFile');
  tangents = this.decoder('tangents');

  /** Starts threads ahead of their jobs. */
  warm(threads: number): void {
    while (!this.closed && this.lanes.length < Math.min(threads, this.maxThreads)) this.addLane();
  }

  close(): void {
    this.closed = true;
    this.rest();
  }

  private rest(): void {
    clearTimeout(this.idleTimer);
    for (const { thread } of this.lanes.splice(0)) thread.stop();
    this.spentHere = 0;
  }

  private decoder<K extends Kind>(kind: K): Decoders[K] {
    const decode = (request: Request<K>) => {
      clearTimeout(this.idleTimer);
      this.unfinished++;
      return new Promise((settle) => {
        const job = { kind, request, cost: COSTS[kind](request), settle };
        if (this.waiting.push(job) === 1) setTimeout(() => this.handOut());
      }).finally(() => {
        if (--this.unfinished === 0 && !this.closed) this.idleTimer = setTimeout(() => this.rest(), IDLE_MS);
      });
    };
    return decode as Decoders[K];
  }

  private handOut(): void {
    const jobs = this.waiting.sort((a, b) => b.cost - a.cost);
    this.waiting = [];
    const total = jobs.reduce((sum, { cost }) => sum + cost, 0);
    const isSmall = this.lanes.length === 0 && this.spentHere + total < THREAD_START_MS;
    if (isSmall) this.spentHere += total;
    for (const job of jobs) job.settle(this.run(job, isSmall));
    if (!isSmall) this.markBusy();
  }

  private async run({ kind, request, cost }: Job, here: boolean): Promise<unknown> {
    // Parts of a failed load may still ask, and a new thread would keep the process alive.
    if (this.closed) throw new InputError('loading has stopped');
    if (here) return decodeHere(kind, request);
    const [idlest] = this.lanes.sort((a, b) => a.load - b.load);
    const lane =
      idlest && (idlest.load < THREAD_START_MS || this.lanes.length === this.maxThreads) ? idlest : this.addLane();
    // A view would take the whole file with it.
    const copy = Object.fromEntries(
      Object.entries(request).map(([key, value]) => [
        key,
        ArrayBuffer.isView(value) ? (value as Uint8Array).slice() : value,
      ]),
    );
    lane.load += cost;
    try {
      return await Promise.race([lane.decode(kind, transfer(copy, buffersIn(copy))), lane.thread.crashed]);
    } catch (error) {
      // An error's name crosses threads, but not its class.
      throw error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;
    } finally {
      lane.load -= cost;
    }
  }

  private addLane(): Lane {
    const thread = this.startThread();
    const lane = { decode: wrap<Decode>(thread.endpoint) as Decode, load: 0, thread };
    this.lanes.push(lane);
    // Its jobs report the crash, and later ones go elsewhere.
    thread.crashed.catch(() => {
      this.lanes = this.lanes.filter((other) => other !== lane);
      thread.stop();
    });
    return lane;
  }
}
