import { InputError } from '../errors.ts';
import type { Bitmap } from '../scene/scene.ts';
import { readImageHeader } from './decode-image.ts';
import type { Decoders } from './decoders.ts';
import type { MemoryBudget } from './limits.ts';

/** What the parts of one model's loading share. */
export interface Loading {
  decoders: Decoders;
  budget: MemoryBudget;
  warnings: Set<string>;
}

/** An image that cannot be had is a warning: the model is still worth seeing. */
export async function loadImage(
  reading: Promise<Uint8Array>,
  name: string,
  { decoders, budget, warnings }: Loading,
): Promise<Bitmap | undefined> {
  try {
    const bytes = await reading;
    const { width, height } = readImageHeader(bytes, name);
    budget.spend(width * height * 4, name);
    return await decoders.image({ bytes, name });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.add(`${error.message}. Its texture is left out.`);
    return undefined;
  }
}
