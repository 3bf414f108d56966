export interface Measurement {
  ms: number;
  /** The process's peak resident memory. */
  megabytes?: number;
  note?: string;
}

/** One feature, which is timed at `size` and at a tenth of it. Without a size it is timed once. */
export interface Case {
  name: string;
  size?: number;
  unit?: string;
  run(size: number): Promise<Measurement>;
}

export const FULL_HD = 1920 * 1080;

export function filmOf(pixels: number): { width: number; height: number } {
  const width = Math.round(Math.sqrt((pixels * 16) / 9));
  return { width, height: Math.round(pixels / width) };
}
