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

const [ADDED, TAKEN, OPEN, EVENTS, FIRST_TASK] = [0, 1, 2, 3, 4];
/** A word that says the task is there, then its arguments. */
const TASK_WORDS = 6;

export const queueWords = (tasks: number): number => FIRST_TASK + tasks * TASK_WORDS;

/** Tasks that may add more tasks. */
export class TaskQueue {
  constructor(private readonly words: Int32Array) {}

  add(...task: number[]): void {
    const { words } = this;
    Atomics.add(words, OPEN, 1);
    const at = queueWords(Atomics.add(words, ADDED, 1));
    words.set(task, at + 1);
    Atomics.store(words, at, 1);
    this.signal();
  }

  /** Returns when every task has been done by some thread. */
  drain(run: (task: Int32Array) => void): void {
    const { words } = this;
    for (;;) {
      const at = queueWords(Atomics.add(words, TAKEN, 1));
      for (;;) {
        const events = Atomics.load(words, EVENTS);
        if (at < words.length && Atomics.load(words, at) === 1) break;
        if (Atomics.load(words, OPEN) === 0) return;
        Atomics.wait(words, EVENTS, events);
      }
      run(words.subarray(at + 1, at + TASK_WORDS));
      if (Atomics.sub(words, OPEN, 1) === 1) this.signal();
    }
  }

  private signal(): void {
    Atomics.add(this.words, EVENTS, 1);
    Atomics.notify(this.words, EVENTS);
  }
}

export function raiseTo(words: Int32Array, at: number, value: number): void {
  for (let seen = Atomics.load(words, at); seen < value; seen = Atomics.load(words, at))
    Atomics.compareExchange(words, at, seen, value);
}
