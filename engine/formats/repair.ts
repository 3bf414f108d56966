import type { TriangleGeometry } from '../scene/scene.ts';

/** Geometries often share their arrays. */
const knownFinite = new WeakSet<Float32Array>();

export function isAllFinite(values: Float32Array): boolean {
  if (knownFinite.has(values)) return true;
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  knownFinite.add(values);
  return true;
}

/** One NaN would spoil a whole tree or film. Triangles keep their numbers: those with a bad corner become points. */
export function withoutNonFinite(geometry: TriangleGeometry, warn: (problem: string) => void): TriangleGeometry {
  const result = { ...geometry };
  for (const name of ['normals', 'uvs', 'uvs1', 'colors', 'tangents'] as const) {
    const values = geometry[name];
    if (!values || isAllFinite(values)) continue;
    warn(`has ${name} that are not finite, which are set to 0.`);
    result[name] = values.map((value) => (Number.isFinite(value) ? value : 0));
  }
  const { positions } = geometry;
  if (isAllFinite(positions)) return result;

  warn('has positions that are not finite; the triangles that use them are not drawn.');
  const bad = Uint8Array.from({ length: positions.length / 3 }, (_, v) =>
    Number(!Number.isFinite(positions[3 * v] + positions[3 * v + 1] + positions[3 * v + 2])),
  );
  // Bad vertices move onto a good one, so that they do not stretch the bounds.
  const good = bad.indexOf(0);
  result.positions = positions.map((value, i) =>
    bad[Math.floor(i / 3)] ? (positions[3 * good + (i % 3)] ?? 0) : value,
  );
  const indices = geometry.indices.slice();
  for (let i = 0; i < indices.length; i += 3) {
    if (bad[indices[i]] || bad[indices[i + 1]] || bad[indices[i + 2]]) indices.fill(indices[i], i, i + 3);
  }
  return { ...result, indices };
}
