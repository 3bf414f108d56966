import { expect, test } from 'vitest';
import { Lockstep } from './lockstep.ts';

/** Takes this share of a sample in each batch. */
function tracerOf(speed) {
  return {
    progress: 0,
    get samples() {
      return Math.floor(this.progress);
    },
    async advance(limit) {
      this.progress = Math.min(this.progress + speed, limit);
    },
  };
}

test('a fast and a slow tracer have the same whole samples whenever the count goes up, to the limit', async () => {
  const tracers = [tracerOf(7), tracerOf(0.25)];
  const lockstep = new Lockstep(() => tracers);
  while (lockstep.samples < 21) {
    const before = lockstep.samples;
    await lockstep.advance(21, 30);
    expect(lockstep.isLevel).toBe(lockstep.samples > before);
    if (lockstep.isLevel) expect(tracers.map(({ progress }) => progress)).toEqual([lockstep.samples, lockstep.samples]);
  }
  expect(lockstep.samples).toBe(21);
});
