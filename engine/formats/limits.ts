import { InputError } from '../errors.ts';

export const MAX_IMAGE_SIDE = 16_384;
/** A 16K environment. */
const MAX_LINEAR_PIXELS = 16_384 * 8192;
export const MAX_NODES = 2_000_000;
const MAX_ARRAY_BYTES = 2 ** 30;
const MAX_MODEL_BYTES = 8 * 2 ** 30;
/** Beyond what meshopt reaches, with room for quantised numbers to become floats. */
const MAX_EXPANSION = 4096;

/** A small file can claim any size, so loaders ask here before they allocate. */
export class MemoryBudget {
  private spent = 0;
  private credible = 64 * 2 ** 20;

  noteInput(bytes: number, place: string): void {
    this.credible += bytes * MAX_EXPANSION;
    this.spendTotal(bytes, place);
  }

  /** For an array whose size the file only states, or can ask for many times over. */
  claim(bytes: number, place: string): void {
    this.spend(bytes, place);
    this.credible -= bytes;
    if (this.credible < 0) throw new InputError(`${place} claims far more data than the file can hold`);
  }

  spend(bytes: number, place: string): void {
    if (bytes > MAX_ARRAY_BYTES) {
      throw new InputError(`${place} claims ${(bytes / 2 ** 30).toFixed(1)} GiB; the limit for one array is 1 GiB`);
    }
    this.spendTotal(bytes, place);
  }

  private spendTotal(bytes: number, place: string): void {
    this.spent += bytes;
    if (this.spent > MAX_MODEL_BYTES) throw new InputError(`${place} takes the model past the limit of 8 GiB, decoded`);
  }
}

export function checkImageSize(width: number, height: number, name: string): void {
  if (Math.max(width, height) > MAX_IMAGE_SIDE) {
    throw new InputError(`${name}: ${width}x${height} pixels is past the limit of ${MAX_IMAGE_SIDE} a side`);
  }
}

export function checkLinearSize(width: number, height: number, name: string): void {
  checkImageSize(width, height, name);
  if (width * height > MAX_LINEAR_PIXELS) {
    throw new InputError(`${name}: ${width}x${height} pixels is past the limit of 16384x8192 for linear images`);
  }
}
