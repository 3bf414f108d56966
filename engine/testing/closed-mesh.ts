/** A closed mesh, and rays from inside it at the places where a triangle test can leak. */
import { transformPoint } from '../scene/testing/scenes.ts';
import { times } from './random-scenes.ts';
import { triangles } from './scenes.ts';

/**
 * A sphere of radius about 1, with slivers at its poles and uneven rings. Every triangle faces away from all points
 * near the centre, so a ray from there crosses the surface exactly once.
 */
export function closedMesh(random, rings = 24, segments = 37) {
  const ring = (i) => {
    const polar = (Math.PI * (i + 1 + random.between(-0.3, 0.3))) / (rings + 1);
    return times(segments, (j) => {
      const turn = (2 * Math.PI * (j + random.between(-0.1, 0.1))) / segments;
      return [Math.sin(polar) * Math.cos(turn), Math.cos(polar), Math.sin(polar) * Math.sin(turn)];
    });
  };
  const [top, bottom] = [rings * segments, rings * segments + 1];
  const at = (i, j) => (i < 0 ? top : i === rings ? bottom : i * segments + (j % segments));
  const faces = times(rings + 1, (i) =>
    times(segments, (j) => [
      [at(i - 1, j), at(i - 1, j + 1), at(i, j)],
      [at(i - 1, j + 1), at(i, j + 1), at(i, j)],
    ]),
  ).flat(2);
  return triangles(
    [...times(rings, ring).flat(), [0, 1, 0], [0, -1, 0]],
    faces.filter((face) => new Set(face).size === 3),
  );
}

/** Eight floats a ray, each aimed at a vertex or a point of an edge, which it reaches at t = 1. */
export function raysAtSeams(random, { positions, indices }, transform, count) {
  const corner = (i) => transformPoint(transform, positions.subarray(3 * indices[i], 3 * indices[i] + 3));
  const rays = new Float32Array(8 * count);
  for (let i = 0; i < count; i++) {
    const first = random.below(indices.length);
    const [a, b] = [corner(first), corner(first % 3 === 2 ? first - 2 : first + 1)];
    const along = random.pick([0, 0.5, random.between(0, 1)]);
    const origin = transformPoint(transform, random.point(random.pick([0, 0.2]))).map(Math.fround);
    rays.set([...origin, 0, ...a.map((x, axis) => x + along * (b[axis] - x) - origin[axis]), 1e30], 8 * i);
  }
  return rays;
}
