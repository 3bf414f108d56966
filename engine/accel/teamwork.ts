/** How threads that all run the same function on shared memory divide its work. One thread alone never waits. */

interface ArrayType<T> {
  new (buffer: ArrayBufferLike): T;
  BYTES_PER_ELEMENT: number;
}

export type Allocate = <T>(type: ArrayType<T>, length: number) => T;

export const allocator =
  (isShared: boolean): Allocate =>
  (type, length) =>
    new type(new (isShared ? SharedArrayBuffer : ArrayBuffer)(length * type.BYTES_PER_ELEMENT));

export const MAX_THREADS = 32;

/** Room for the counters of eight phases. */
export const PHASE_WORDS = 16;

/** Runs a job's phases in order. A thread may join at any time, and skips what is done. */
export class Phases {
  private at = 0;

  constructor(private readonly counters: Int32Array) {}

  /** Calls `task` on some of the numbers below `count`, and returns when all have been done by some thread. */
  share(count: number, task: (index: number) => void): void {
    const { counters } = this;
    const [taken, done] = [this.at++, this.at++];
    const step = Math.ceil(count / 1024);
    for (let start = Atomics.add(counters, taken, step); start < count; start = Atomics.add(counters, taken, step)) {
      const end = Math.min(start + step, count);
      for (let index = start; index < end; index++) task(index);
      if (Atomics.add(counters, done, end - start) + end - start === count) Atomics.notify(counters, done);
    }
    for (let seen = Atomics.load(counters, done); seen < count; seen = Atomics.load(counters, done))
      Atomics.wait(counters, done, seen);
  }
}

const [ADDED, TAKEN, OPEN, FIRST_TASK] = [0, 1, 2, 3];
const State = { awaited: 0, ready: 1, cancelled: 2 } as const;
/** A task's state, then its arguments. */
const TASK_WORDS = 6;

const taskAt = (task: number): number => FIRST_TASK + task * TASK_WORDS;

/** Each thread claims one more than there are. */
export const queueWords = (tasks: number): number => taskAt(tasks + MAX_THREADS);

/** Tasks that may add more tasks. */
export class TaskQueue {
  constructor(private readonly words: Int32Array) {}

  add(...task: number[]): void {
    const { words } = this;
    Atomics.add(words, OPEN, 1);
    const at = taskAt(Atomics.add(words, ADDED, 1));
    words.set(task, at + 1);
    Atomics.store(words, at, State.ready);
    Atomics.notify(words, at);
  }

  /** Returns when every task has been done by some thread. */
  drain(run: (task: Int32Array) => void): void {
    const { words } = this;
    for (;;) {
      const at = taskAt(Atomics.add(words, TAKEN, 1));
      // Each thread sleeps on the task that it has claimed, so a new one wakes only that thread.
      while (Atomics.load(words, OPEN) > 0 && Atomics.load(words, at) === State.awaited)
        Atomics.wait(words, at, State.awaited);
      if (Atomics.load(words, at) !== State.ready) return;
      run(words.subarray(at + 1, at + TASK_WORDS));
      if (Atomics.sub(words, OPEN, 1) === 1) this.dismiss();
    }
  }

  private dismiss(): void {
    const { words } = this;
    for (let task = Atomics.load(words, ADDED); task < Atomics.load(words, TAKEN); task++) {
      Atomics.store(words, taskAt(task), State.cancelled);
      Atomics.notify(words, taskAt(task));
    }
  }
}

export function raiseTo(words: Int32Array, at: number, value: number): void {
  for (let seen = Atomics.load(words, at); seen < value; seen = Atomics.load(words, at))
    Atomics.compareExchange(words, at, seen, value);
}
