import { type BuildJob, workOn } from './build-job.ts';
import { type Allocate, allocator, MAX_THREADS, PHASE_WORDS } from './teamwork.ts';

/** The host's threads. Without them, trees are built on the calling one. */
export interface BuildThreads {
  /** How many may run at once. */
  limit: number;
  /** Starts a thread that calls `workOn(job)`. The job's arrays are on shared memory. */
  start(job: BuildJob): { done: Promise<unknown>; stop(): void };
}

/** Less work than this is done sooner than a thread starts. */
const MIN_PRIMITIVES = 40_000;
/** Each thread has to warm up, and slows the others, so the best number grows as the square root of the work. */
const threadsFor = (primitives: number): number =>
  primitives < MIN_PRIMITIVES ? 0 : Math.min(Math.round(Math.sqrt(primitives) / 120), MAX_THREADS);

/** Makes a job of about this many primitives, and runs it on as many threads as it repays. */
export async function runJob<Job extends Omit<BuildJob, 'phases'>>(
  threads: BuildThreads | undefined,
  primitives: number,
  make: (allocate: Allocate) => Job,
): Promise<Job> {
  const count = Math.min(threads?.limit ?? 0, threadsFor(primitives));
  const allocate = allocator(count > 0);
  const job = { ...make(allocate), phases: allocate(Int32Array, PHASE_WORDS) };
  if (!threads || count === 0) {
    workOn(job);
    return job;
  }
  const started = Array.from({ length: count }, () => threads.start(job));
  try {
    await Promise.race(started.map(({ done }) => done));
  } finally {
    for (const thread of started) thread.stop();
  }
  return job;
}
