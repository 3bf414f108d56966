import { expect, onTestFinished, test, vi } from 'vitest';
import { device } from '../testing/gpu.ts';
import { lineOf, stageScene } from '../testing/scenes.ts';
import { draftKernel } from './draft.ts';
import { rehearsalInputs } from './draft-rehearsal.ts';
import { Tracer } from './tracer.ts';

const sceneOf = (value) => stageScene(`@ray_generation fn main() -> vec4f {\n  return vec4f(${value});\n}`);
const elsewhere = (inputs) => draftKernel(structuredClone(inputs));

function tracerWith(draft) {
  const tracer = new Tracer(device, { draftKernel: draft });
  onTestFinished(() => tracer.destroy());
  return tracer;
}

test.each([
  ['a draft', 0.25, elsewhere],
  ['a failed draft', 0.5, () => Promise.reject(new Error('the thread is gone'))],
])('with %s, the driver compiles one kernel, and the right one', async (_, value, draft) => {
  const compiles = vi.spyOn(device, 'createComputePipelineAsync');
  onTestFinished(() => compiles.mockRestore());
  const tracer = tracerWith(draft);
  await tracer.setScene(sceneOf(value));
  await tracer.advance(1);
  expect((await tracer.readFilm()).pixels[0]).toBe(value);
  expect(compiles).toHaveBeenCalledTimes(1);
});

test('an error that only the adapter finds in a draft is still located', async () => {
  const scene = sceneOf('dpdx(f32(sampleIndex()))');
  const line = lineOf(Object.values(scene.pipeline.sources)[0], 'dpdx');
  await expect(tracerWith(elsewhere).setScene(scene)).rejects.toMatchObject({ diagnostics: [{ line }] });
});

test('the rehearsal compiles the path tracer', async () => {
  expect((await draftKernel(rehearsalInputs())).code).toContain('fn facetDensity');
});
