const encode = (linear: number): number => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const decode = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

export function bytesToHex(channels: readonly number[]): string {
  return `#${[0, 1, 2].map((i) => channels[i].toString(16).padStart(2, '0')).join('')}`;
}

export const linearToByte = (linear: number): number => Math.round(255 * encode(Math.max(0, Math.min(1, linear))));

/** Colours are stored linear and edited in sRGB. Values above 1 are clipped. */
export function linearToHex(color: readonly number[]): string {
  return bytesToHex(color.map(linearToByte));
}

export function hexToLinear(hex: string): number[] {
  return [1, 3, 5].map((start) => decode(Number.parseInt(hex.slice(start, start + 2), 16) / 255));
}
