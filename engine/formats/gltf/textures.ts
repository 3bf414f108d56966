import { InputError } from '../../errors.ts';
import type { Bitmap, Texture, Wrap } from '../../scene/scene.ts';
import { readImageHeader } from '../decode-image.ts';
import { type Asset, failAt } from './asset.ts';
import { lookUp } from './schema.ts';

const NEAREST = 9728;
const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror' };

/** Loads each colour texture and image once. One that cannot be had is a warning: the model is still worth seeing. */
export class Textures {
  private readonly textures = new Map<number, Promise<Texture | undefined>>();
  private readonly images = new Map<number, Promise<Bitmap | undefined>>();

  constructor(private readonly asset: Asset) {}

  get(index: number, from: string): Promise<Texture | undefined> {
    const texture = this.textures.get(index) ?? this.loadTexture(index, from);
    this.textures.set(index, texture);
    return texture;
  }

  private async loadTexture(index: number, from: string): Promise<Texture | undefined> {
    const { gltf, warnings } = this.asset;
    const place = `textures[${index}]`;
    const texture = lookUp(gltf.textures, index, 'textures', from);
    const sampler = texture.sampler === undefined ? {} : lookUp(gltf.samplers, texture.sampler, 'samplers', place);
    const source = texture.extensions?.EXT_texture_webp?.source ?? texture.source;
    if (source === undefined) {
      warnings.add(`${place} has no PNG, JPEG or WebP image, and is left out.`);
      return undefined;
    }
    const loading = this.images.get(source) ?? this.loadImage(source, place);
    this.images.set(source, loading);
    const image = await loading;
    return (
      image && {
        image,
        colorSpace: 'srgb',
        wrap: [WRAPS[sampler.wrapS ?? 0] ?? 'repeat', WRAPS[sampler.wrapT ?? 0] ?? 'repeat'],
        filter: sampler.magFilter === NEAREST ? 'nearest' : 'linear',
      }
    );
  }

  private async loadImage(index: number, from: string): Promise<Bitmap | undefined> {
    const { asset } = this;
    const place = `images[${index}]`;
    const { uri, bufferView } = lookUp(asset.gltf.images, index, 'images', from);
    const name = uri && !uri.startsWith('data:') ? uri : place;
    try {
      if (!uri && bufferView === undefined) throw new InputError(`${place} has neither a uri nor a bufferView`);
      const bytes = uri ? await asset.readUri(uri).catch(failAt(place)) : asset.view(bufferView as number, place);
      const { width, height } = readImageHeader(bytes, name);
      asset.budget.spend(width * height * 4, name);
      return await asset.decoders.image({ bytes, name });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      asset.warnings.add(`${error.message}. Its texture is left out.`);
      return undefined;
    }
  }
}
