import { InputError } from '../errors.ts';

export const MAX_IMAGE_SIDE = 16_384;
export const MAX_NODES = 2_000_000;
const MAX_ARRAY_BYTES = 2 ** 30;
const MAX_MODEL_BYTES = 8 * 2 ** 30;

/** A small file can claim any size, so loaders ask here before they allocate. */
export class MemoryBudget {
  private spent = 0;

  spend(bytes: number, place: string): void {
    if (bytes > MAX_ARRAY_BYTES) {
      throw new InputError(`${place} claims ${(bytes / 2 ** 30).toFixed(1)} GiB; the limit for one array is 1 GiB`);
    }
    this.spendTotal(bytes, place);
  }

  /** For what is not one decoded array, and so counts only towards the whole. */
  spendTotal(bytes: number, place: string): void {
    this.spent += bytes;
    if (this.spent > MAX_MODEL_BYTES) throw new InputError(`${place} takes the model past the limit of 8 GiB, decoded`);
  }
}
