import { expect, test } from 'vitest';
import { render } from '../testing/gpu.ts';
import { PROGRAM_DEPTH, randomProgram } from '../testing/random-program.ts';
import { dice, times } from '../testing/random-scenes.ts';
import { stageScene } from '../testing/scenes.ts';

const PROGRAMS = Number(process.env.RAYSCOPE_PROGRAMS ?? 5);

test.each(times(PROGRAMS, (i) => i + 1))('random program %i computes what JavaScript does', async (seed) => {
  const { source, miss, callable, run } = randomProgram(dice(seed));
  const pipeline = { maxRecursionDepth: PROGRAM_DEPTH, maxCallableDepth: 2 };
  const [row] = await render(stageScene(source, { miss, callable, pipeline }), { width: 32 });
  expect(
    row.map(([low, high]) => low + 65536 * high),
    source,
  ).toEqual(times(32, run));
});
