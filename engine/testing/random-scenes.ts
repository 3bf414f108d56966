import { seededRandom } from '../scene/testing/scenes.ts';
import { instance, product, ray, rotation, scaling, translation, triangles } from './scenes.ts';

export function dice(seed) {
  const next = seededRandom(seed);
  next();
  const between = (low, high) => low + (high - low) * next();
  const below = (count) => Math.floor(count * next());
  return {
    between,
    below,
    chance: (probability) => next() < probability,
    pick: (items) => items[below(items.length)],
    point: (reach) => [0, 1, 2].map(() => between(-reach, reach)),
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Up to three nested nodes, each moved, turned, unevenly scaled and perhaps mirrored. */
export function randomTransform(random) {
  const scale = () => random.between(0.6, 1.5) * (random.chance(0.25) ? -1 : 1);
  const node = () =>
    product(
      translation(...random.point(1)),
      rotation(random.point(1), random.between(0, 7)),
      scaling(scale(), scale(), scale()),
    );
  return product(...times(1 + random.below(3), node));
}

/** A crumpled strip, so that most triangles pair up, with each one's corners in any rotation. */
export function randomStrip(random, count) {
  const corners = times(count + 2, (i) => random.point(0.7).map((x, axis) => x + (axis ? 0 : (2 * i) / count - 1)));
  const indices = times(count, (i) => {
    const [triangle, turn] = [i % 2 ? [i + 1, i, i + 2] : [i, i + 1, i + 2], random.below(3)];
    return times(3, (corner) => triangle[(corner + turn) % 3]);
  });
  return triangles(corners, indices);
}

/** `animatedShare` of them are truly instanced, and the rest merged. */
export function randomInstances(random, count, animatedShare) {
  const meshes = times(4, () => ({
    geometries: times(1 + random.below(3), () => randomStrip(random, 1 + random.below(16))),
  }));
  return times(count, () =>
    instance(random.pick(meshes), { transform: randomTransform(random), animated: random.chance(animatedShare) }),
  );
}

/** Through the middle of such a scene, with a direction of any length and often a short interval. */
export function randomRay(random) {
  const [origin, target, length] = [random.point(4), random.point(1.5), random.between(0.3, 3)];
  const direction = target.map((x, axis) => (x - origin[axis]) / length);
  const tMin = random.chance(0.3) ? random.between(0, length) : 0;
  return ray(origin, direction, tMin, random.chance(0.3) ? tMin + random.between(0, length) : 1e30);
}
