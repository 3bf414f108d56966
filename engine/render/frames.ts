export const DEFAULT_FRAME_RATE = 24;
/** Over eleven hours at the default rate. */
export const MAX_FRAME = 999_999;

/** The moment at which an animation ends is left out, as a loop's first frame repeats it. */
export const lastFrameOf = (duration: number, frameRate: number): number =>
  Math.min(Math.max(Math.ceil(duration * frameRate - 1e-3) - 1, 0), MAX_FRAME);

export const framesBetween = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** The number takes the place of the last run of `#` in the file's name, or else goes before its extension. */
export function framePath(path: string, frame: number): string {
  const hashes = /#+(?=[^#\\/]*$)/;
  const pattern = hashes.test(path) ? path : path.replace(/\.[^.]*$/, '.####$&');
  return pattern.replace(hashes, ({ length }) => String(frame).padStart(length, '0'));
}
