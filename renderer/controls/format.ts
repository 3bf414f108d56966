const whole = new Intl.NumberFormat('en');
const significant = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** "1,024", or with a noun "1,024 samples". */
export function count(value: number, noun?: string, plural = `${noun}s`): string {
  return noun ? `${whole.format(value)} ${value === 1 ? noun : plural}` : whole.format(value);
}

export const decimal = (value: number, places: number): string => value.toFixed(places);

/** Three significant digits, with rounding noise shown as 0. */
export const rough = (value: number): string => significant.format(Math.abs(value) < 1e-9 ? 0 : value);

export const bytes = (value: number): string => `${rough(value / 2 ** 20)} MiB`;

export const rate = (raysPerSecond: number): string => `${rough(raysPerSecond / 1e6)} Mrays/s`;

export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A scene's or a model's name, without folder or suffix. */
export const stemOf = (path: string): string => fileName(path).replace(/(\.scene)?\.\w+$/i, '');

export function duration(nanoseconds: number): string {
  if (nanoseconds < 1e3) return `${rough(nanoseconds)} ns`;
  return nanoseconds < 1e6 ? `${rough(nanoseconds / 1e3)} µs` : `${rough(nanoseconds / 1e6)} ms`;
}

/** "1.5 × 2 × 0.25 m". A side that is negligible beside the longest shows as 0. */
export function extent({ min, max }: { min: readonly number[]; max: readonly number[] }): string {
  const sides = max.map((end, axis) => end - min[axis]);
  return `${sides.map((side) => rough(side < Math.max(...sides) / 1e6 ? 0 : side)).join(' × ')} m`;
}
