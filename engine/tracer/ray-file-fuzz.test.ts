import { expect, test } from 'vitest';
import { InputError } from '../errors.ts';
import { cast, packRays } from '../testing/gpu.ts';
import { dice, randomInstances, randomRay, times } from '../testing/random-scenes.ts';
import { checkRays } from './cast.ts';

const ROUNDS = Number(process.env.RAYSCOPE_FUZZ) || 2000;
const ODD_NUMBERS = [0, 1e-45, 1e-39, 1e-30, 1e-19, 1e19, 1e30, 3.4e38, Number.POSITIVE_INFINITY, Number.NaN];

function damagedRay(random) {
  const floats = packRays([randomRay(random)]);
  const scale = random.chance(0.3) ? random.pick(ODD_NUMBERS) : 1;
  for (const at of [4, 5, 6]) floats[at] *= scale;
  if (random.chance(0.3)) floats[7] = Number.POSITIVE_INFINITY;
  for (let left = random.below(3); left > 0; left--) {
    if (random.chance(0.5)) floats[random.below(8)] = random.pick(ODD_NUMBERS) * random.pick([1, -1]);
    else new Uint8Array(floats.buffer)[random.below(32)] = random.below(256);
  }
  return floats;
}

function isAccepted(floats) {
  try {
    checkRays(new Uint8Array(floats.buffer));
    return true;
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^ray 0 is invalid/);
    return false;
  }
}

test('a damaged ray is refused by its number, or misses, or hits a triangle within its interval', async () => {
  const random = dice(1);
  const instances = randomInstances(random, 25, 0.5);
  const rays = times(ROUNDS, () => damagedRay(random)).filter(isAccepted);
  const hits = await cast(instances, Float32Array.from(rays.flatMap((floats) => [...floats])));
  const isSound = ({ t, instance, u, v }, [, , , tMin, , , , tMax]) =>
    Number.isFinite(t) && t >= tMin && t <= tMax && instance < instances.length && u >= 0 && v >= 0 && u + v < 1.001;
  expect(rays.map((ray, i) => [[...ray], hits[i]]).filter(([ray, hit]) => hit && !isSound(hit, ray))).toEqual([]);
  expect(hits.filter(Boolean).length).toBeGreaterThan(ROUNDS / 20);
});

test('a file that is cut short is refused', () => {
  expect(() => checkRays(new Uint8Array(63))).toThrow('a ray takes 32 bytes, but there are 63');
});
