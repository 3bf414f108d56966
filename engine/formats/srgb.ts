export const linearFromSrgb = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** By 8-bit value. */
export const LINEAR_FROM_SRGB = Float32Array.from({ length: 256 }, (_, byte) => linearFromSrgb(byte / 255));
