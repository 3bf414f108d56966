import type { BuildThreads } from '../accel/threads.ts';
import { compileCast } from '../compiler/compile.ts';
import { InputError } from '../errors.ts';
import type { Scene, Vec3 } from '../scene/scene.ts';
import { checked, createStorage, readBuffer, write } from './buffers.ts';
import { dispatch, Kernels, WORKGROUP_SIZE } from './kernels.ts';
import { SceneBuffers } from './scene-buffers.ts';
import { GeometryBuilder } from './scene-geometry.ts';
import { planAtlas } from './texture-atlas.ts';
import { timeDispatches } from './timing.ts';

const RAY_BYTES = 32;
export const HIT_BYTES = 20;
/** The most that one dispatch can have, which also fits WebGPU's smallest limit on a binding. */
const MAX_RAYS_AT_ONCE = 65535 * WORKGROUP_SIZE;

export interface CastOptions {
  /** Stop at the first hit found, which need not be the closest. */
  any: boolean;
  repeat: number;
  threads?: BuildThreads;
}

/**
 * Casts rays of eight floats (origin, tMin, direction, tMax) at the instances' triangles. Each gives t (-1 for a miss),
 * instance, primitive, u and v. `gpuMs` is the median time of the repeats.
 */
export async function castRays(
  device: GPUDevice,
  instances: Scene['instances'],
  rays: Uint8Array,
  { any, repeat, threads }: CastOptions,
): Promise<{ hits: Uint8Array; gpuMs: number }> {
  checkRays(rays);
  const { plan, built } = new GeometryBuilder(device, { threads }).start(instances);
  const compile = async () => Kernels.of(device).get(compileCast(plan, any));
  const [geometry, kernel] = await Promise.all([built, compile()]);

  const count = rays.length / RAY_BYTES;
  const atOnce = Math.min(count, MAX_RAYS_AT_ONCE);
  const scene = new SceneBuffers(device);
  const [userData, film, work, diagnostics] = await checked(device, () => {
    scene.upload({ geometry, tables: geometry.tables, userData: [], atlas: planAtlas([], device.limits) });
    return [atOnce * RAY_BYTES, atOnce * HIT_BYTES, 0, 0].map((bytes) => createStorage(device, 'cast', bytes));
  });
  const bindGroup = scene.bind(kernel, { userData, film, work, diagnostics });

  const hits = new Uint8Array(count * HIT_BYTES);
  let gpuMs = 0;
  for (let first = 0; first < count; first += atOnce) {
    const pixelCount = Math.min(atOnce, count - first);
    write(
      device,
      userData,
      measuredFrom(plan.origin, rays.subarray(first * RAY_BYTES, (first + pixelCount) * RAY_BYTES)),
    );
    scene.setBatch({ pixelCount });
    const times = await timeDispatches(device, repeat, (pass) =>
      dispatch(pass, kernel, bindGroup, Math.ceil(pixelCount / WORKGROUP_SIZE)),
    );
    gpuMs += times.sort((a, b) => a - b)[times.length >> 1];
    hits.set(new Uint8Array(await readBuffer(device, film, 0, pixelCount * HIT_BYTES)), first * HIT_BYTES);
  }
  for (const each of [scene, userData, film, work, diagnostics]) each.destroy();
  return { hits, gpuMs };
}

function measuredFrom(origin: Vec3, rays: Uint8Array): Float32Array {
  const floats = new Float32Array(new Uint8Array(rays).buffer);
  for (let at = 0; at < floats.length; at += RAY_BYTES / 4)
    for (let axis = 0; axis < 3; axis++) floats[at + axis] -= origin[axis];
  return floats;
}

export function checkRays(bytes: Uint8Array): void {
  if (bytes.length % RAY_BYTES !== 0)
    throw new InputError(`a ray takes ${RAY_BYTES} bytes, but there are ${bytes.length}`);
  const floats = new Float32Array(new Uint8Array(bytes).buffer);
  for (let at = 0; at < floats.length; at += 8) {
    const length = Math.abs(floats[at + 4]) + Math.abs(floats[at + 5]) + Math.abs(floats[at + 6]);
    const isNumber = Number.isFinite(floats[at] + floats[at + 1] + floats[at + 2] + floats[at + 3] + length);
    if (isNumber && length > 0 && floats[at + 3] >= 0 && floats[at + 3] <= floats[at + 7]) continue;
    throw new InputError(
      `ray ${at / 8} is invalid: it needs a finite origin, a finite direction other than zero, and 0 <= tMin <= tMax`,
    );
  }
}
