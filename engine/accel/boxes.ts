/** Boxes live in flat arrays, six numbers each: the minimum, then the maximum. `at` is the index of the first. */
export const BOX_SIZE = 6;

export function clearBox(boxes: Float32Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Number.POSITIVE_INFINITY;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = Number.NEGATIVE_INFINITY;
}

export function copyBox(to: Float32Array, at: number, from: Float32Array, fromAt: number): void {
  for (let i = 0; i < BOX_SIZE; i++) to[at + i] = from[fromAt + i];
}

export function growBox(to: Float32Array, at: number, from: Float32Array, fromAt: number): void {
  if (from[fromAt] < to[at]) to[at] = from[fromAt];
  if (from[fromAt + 1] < to[at + 1]) to[at + 1] = from[fromAt + 1];
  if (from[fromAt + 2] < to[at + 2]) to[at + 2] = from[fromAt + 2];
  if (from[fromAt + 3] > to[at + 3]) to[at + 3] = from[fromAt + 3];
  if (from[fromAt + 4] > to[at + 4]) to[at + 4] = from[fromAt + 4];
  if (from[fromAt + 5] > to[at + 5]) to[at + 5] = from[fromAt + 5];
}

/** Half the surface area, which is proportional to the chance that a ray meets the box. */
export function halfArea(boxes: Float32Array, at: number): number {
  const x = boxes[at + 3] - boxes[at];
  const y = boxes[at + 4] - boxes[at + 1];
  const z = boxes[at + 5] - boxes[at + 2];
  return x * y + y * z + z * x;
}

export function unionHalfArea(boxes: Float32Array, a: number, b: number): number {
  const x = Math.max(boxes[a + 3], boxes[b + 3]) - Math.min(boxes[a], boxes[b]);
  const y = Math.max(boxes[a + 4], boxes[b + 4]) - Math.min(boxes[a + 1], boxes[b + 1]);
  const z = Math.max(boxes[a + 5], boxes[b + 5]) - Math.min(boxes[a + 2], boxes[b + 2]);
  return x * y + y * z + z * x;
}
