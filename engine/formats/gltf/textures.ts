import { InputError } from '../../errors.ts';
import { getOrMake } from '../../scene/evaluation/memo.ts';
import type { Bitmap, Texture, Wrap } from '../../scene/scene.ts';
import { loadImage } from '../load-image.ts';
import { type Asset, failAt } from './asset.ts';
import { lookUp, type TextureInfo } from './schema.ts';

const NEAREST = 9728;
const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror' };

type Reading = Pick<Texture, 'colorSpace' | 'uvSet' | 'transform'>;

function transformOf({ extensions }: TextureInfo): Texture['transform'] {
  if (!extensions?.KHR_texture_transform) return undefined;
  const { offset, rotation, scale } = extensions.KHR_texture_transform;
  const moves = rotation !== 0 || offset.some((x) => x !== 0) || scale.some((x) => x !== 1);
  return moves ? { offset, rotation, scale } : undefined;
}

/** Loads each image once, and gives the same object to maps that read a texture in the same way. */
export class Textures {
  private readonly textures = new Map<string, Promise<Texture | undefined>>();
  private readonly images = new Map<number, Promise<Bitmap | undefined>>();
  private readonly roughness = new Map<Bitmap, Map<number, Bitmap | undefined>>();

  constructor(private readonly asset: Asset) {}

  get(map: TextureInfo, colorSpace: Texture['colorSpace'], uvSet: 0 | 1, from: string): Promise<Texture | undefined> {
    const transform = transformOf(map);
    const reading = { colorSpace, ...(uvSet && { uvSet }), ...(transform && { transform }) };
    const key = JSON.stringify([map.index, reading]);
    return getOrMake(this.textures, key, () => this.loadTexture(map.index, reading, from));
  }

  /** The roughness map for the glossiness in an image's alpha. There is none if the image is opaque. */
  roughnessOf(image: Bitmap, glossiness: number, place: string): Bitmap | undefined {
    const byGlossiness = getOrMake(this.roughness, image, () => new Map());
    return getOrMake(byGlossiness, glossiness, () => {
      const source = image.pixels;
      let at = 3;
      while (source[at] === 255) at += 4;
      if (at > source.length) return undefined;
      this.asset.budget.spend(source.length, place);
      const pixels = new Uint8Array(source.length).fill(255);
      for (let i = 0; i < pixels.length; i += 4) {
        pixels[i] = pixels[i + 1] = pixels[i + 2] = 255.5 - glossiness * source[i + 3];
      }
      return { ...image, pixels };
    });
  }

  private async loadTexture(index: number, reading: Reading, from: string): Promise<Texture | undefined> {
    const { gltf, warnings } = this.asset;
    const place = `textures[${index}]`;
    const { source, sampler: samplerIndex, extensions } = lookUp(gltf.textures, index, 'textures', from);
    const sampler = samplerIndex === undefined ? {} : lookUp(gltf.samplers, samplerIndex, 'samplers', place);
    const best = extensions?.EXT_texture_webp?.source ?? extensions?.KHR_texture_basisu?.source ?? source;
    if (best === undefined) {
      warnings.add(`${place} has no PNG, JPEG, WebP or KTX2 image, and is left out.`);
      return undefined;
    }
    const image = (await this.image(best, place)) ?? (await this.image(source ?? best, place));
    return (
      image && {
        image,
        wrap: [WRAPS[sampler.wrapS ?? 0] ?? 'repeat', WRAPS[sampler.wrapT ?? 0] ?? 'repeat'],
        filter: sampler.magFilter === NEAREST ? 'nearest' : 'linear',
        ...reading,
      }
    );
  }

  private image(index: number, from: string): Promise<Bitmap | undefined> {
    const { asset } = this;
    const place = `images[${index}]`;
    const { uri, bufferView } = lookUp(asset.gltf.images, index, 'images', from);
    const read = async () => {
      if (uri) return asset.readUri(uri).catch(failAt(place));
      if (bufferView === undefined) throw new InputError(`${place} has neither a uri nor a bufferView`);
      return asset.view(bufferView, place);
    };
    return getOrMake(this.images, index, () => loadImage(read(), uri && !uri.startsWith('data:') ? uri : place, asset));
  }
}
