import { basename, join } from 'pathe';
import type { ReadFile } from '../../files.ts';
import { getOrMake } from '../../scene/evaluation/memo.ts';
import type { Bitmap, Texture } from '../../scene/scene.ts';
import { type Loading, loadImage } from '../load-image.ts';
import { readSidecar } from '../sidecar.ts';

/** An image as an MTL or a PLY names it. */
export interface MapStatement {
  file: string;
  clamp?: boolean;
  transform?: Texture['transform'];
}

/** Models travel without the folders that they were made in, so a file is also looked for in `folder` itself. */
export function readNamed(name: string, folder: string, read: ReadFile): Promise<Uint8Array> {
  return readSidecar(name, folder, read).catch((error: unknown) =>
    readSidecar(basename(name), folder, read).catch(() => Promise.reject(error)),
  );
}

/** Loads each image once, and makes each image that is derived from others once. */
export class NamedImages {
  private readonly images = new Map<string, Promise<Bitmap | undefined>>();
  private readonly derived = new Map<string, Bitmap>();

  constructor(
    private readonly read: ReadFile,
    private readonly loading: Loading,
  ) {}

  async texture(
    { file, clamp, transform }: MapStatement,
    folder: string,
    colorSpace: Texture['colorSpace'],
  ): Promise<Texture | undefined> {
    const load = () => loadImage(readNamed(file, folder, this.read), file, this.loading);
    const image = await getOrMake(this.images, join(folder, file), load);
    const wrap = clamp ? 'clamp' : 'repeat';
    return image && { image, colorSpace, wrap: [wrap, wrap], filter: 'linear', ...(transform && { transform }) };
  }

  derive(key: string, make: () => Bitmap): Bitmap {
    return getOrMake(this.derived, key, () => {
      const image = make();
      this.loading.budget.spend(image.pixels.length, 'an opacity or bump map');
      return image;
    });
  }
}
