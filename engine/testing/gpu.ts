import { afterAll } from 'vitest';
import { openDevice } from '../../main/services/adapters.ts';
import { castRays } from '../tracer/cast.ts';
import { Tracer } from '../tracer/tracer.ts';

export const { device } = await openDevice();
/** One for a whole test file, so that its kernels are reused. TEST_SCHEDULE=staged runs the tests in that schedule. */
export const tracer = new Tracer(device, { schedule: process.env.TEST_SCHEDULE });

afterAll(() => {
  tracer.destroy();
  device.destroy();
});

/** An image as rows of [r, g, b, a]. */
export const rowsOf = ({ width, height, pixels }) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => [...pixels.subarray(4 * (y * width + x), 4 * (y * width + x + 1))]),
  );

/** Leaves any faults in `tracer.faults`. */
export async function renderWithFaults(scene, { width = 1, height = 1, samples = 1, seed = 0, budgetMs = 100 } = {}) {
  await tracer.setScene(scene);
  tracer.setFilm({ width, height, seed });
  while (tracer.samples < samples && !tracer.halted) await tracer.advance(samples, budgetMs);
  return rowsOf(await tracer.readFilm());
}

export async function render(scene, film) {
  const rows = await renderWithFaults(scene, film);
  if (tracer.faults.length > 0) throw new Error(tracer.faults.map((f) => `line ${f.line}: ${f.message}`).join('\n'));
  return rows;
}

export const packRays = (rays) =>
  Float32Array.from(rays.flatMap(({ origin, tMin, direction, tMax }) => [...origin, tMin, ...direction, tMax]));

/** `rays` is a list of rays, or eight floats each. A miss is undefined. */
export async function cast(instances, rays, any = false) {
  const bytes = new Uint8Array((Array.isArray(rays) ? packRays(rays) : rays).buffer);
  const { hits } = await castRays(device, instances, bytes, { any, repeat: 1 });
  const [floats, words] = [new Float32Array(hits.buffer), new Uint32Array(hits.buffer)];
  return Array.from({ length: floats.length / 5 }, (_, i) => {
    const [t, , , u, v] = floats.subarray(5 * i, 5 * i + 5);
    return t === -1 ? undefined : { t, instance: words[5 * i + 1], primitive: words[5 * i + 2], u, v };
  });
}
