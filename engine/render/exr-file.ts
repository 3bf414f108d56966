import { type Channel, decodeChannels, type ExrHeader, encodeChannels } from '../formats/codecs/exr-channels.ts';
import type { LinearImage } from '../scene/scene.ts';
import { blankImage, type Picture } from './picture.ts';

/** Each image of a picture, with the names of its channels in order. A stage's layer gives way to ours of the same name. */
function layoutOf(picture: Picture, isRawFirst: boolean): [LinearImage | undefined, string[]][] {
  const { color, denoised, guides, denoiserGuides, layers } = picture;
  const named = (layer: string, letters: string) => [...letters].map((letter) => `${layer}.${letter}`);
  const own: [string, LinearImage | undefined, string][] = [
    ['noisy', denoised && !isRawFirst ? color : undefined, 'RGBA'],
    ['denoised', isRawFirst ? denoised : undefined, 'RGBA'],
    ['albedo', guides?.albedo, 'RGB'],
    ['normal', guides?.normal, 'XYZ'],
    ['denoising_albedo', denoiserGuides?.albedo, 'RGB'],
    ['denoising_normal', denoiserGuides?.normal, 'XYZ'],
  ];
  const stageName = (name: string) => (own.some(([taken]) => taken === name) ? `stage_${name}` : name);
  return [
    [isRawFirst ? color : (denoised ?? color), [...'RGBA']],
    [guides?.place, ['Z', 'id.X']],
    ...own.map(([name, image, letters]): [LinearImage | undefined, string[]] => [image, named(name, letters)]),
    ...Object.entries(layers).map(([name, image]): [LinearImage, string[]] => [image, named(stageName(name), 'RGBA')]),
  ];
}

function channelsOf(picture: Picture, isRawFirst = false): Map<string, Channel> {
  return new Map(
    layoutOf(picture, isRawFirst).flatMap(([image, names]) =>
      image ? names.map((name, component) => [name, { pixels: image.pixels, component }] as const) : [],
    ),
  );
}

/** A denoised picture takes R, G, B and A, unless `isRawFirst`. The other of the two is a layer. */
export function encodeExrPicture(
  picture: Picture,
  { notes = {}, isRawFirst }: { notes?: ExrHeader['notes']; isRawFirst?: boolean } = {},
): Promise<Uint8Array> {
  return encodeChannels({ size: picture.size, region: picture.region, notes }, channelsOf(picture, isRawFirst));
}

/** Reads a picture that has both kinds of guide and is not denoised. `describe` says the rest from the file's notes. */
export function decodeExrPicture(
  bytes: Uint8Array,
  describe: (notes: ExrHeader['notes']) => Pick<Picture, 'samples' | 'alpha'> & { layers: string[] },
): Picture {
  let picture: Picture | undefined;
  decodeChannels(bytes, ({ size, region, notes }, names) => {
    const { samples, alpha, layers } = describe(notes);
    const blank = () => blankImage(region[2], region[3]);
    picture = {
      ...{ size, region, samples, alpha, color: blank() },
      guides: { albedo: blank(), normal: blank(), place: blank() },
      denoiserGuides: { albedo: blank(), normal: blank() },
      layers: Object.fromEntries(layers.map((name) => [name, blank()])),
    };
    const channels = channelsOf(picture);
    if (channels.size !== names.length || !names.every((name) => channels.has(name))) throw new RangeError();
    return names.map((name) => channels.get(name) as Channel);
  });
  return picture as Picture;
}
