/** A render that was split by sample range, and how its parts are joined. */
import * as z from 'zod';
import { InputError } from '../errors.ts';
import { TONE_CURVES } from '../scene/document/schema/render.ts';
import type { LinearImage } from '../scene/scene.ts';
import { decodeExrPicture, encodeExrPicture } from './exr-file.ts';
import type { Picture } from './picture.ts';

const NOTE = 'rayscopePart';

const index = z.int().nonnegative();
const factsSchema = z.object({
  /** What all parts of one render share, by the words that an error names it with. */
  origin: z.record(z.string(), z.string()),
  /** The first and last sample of each run that it holds, in order. */
  ranges: z.array(z.tuple([index, index]).refine(([first, last]) => first <= last)).min(1),
  /** How the scene asks for its picture to be shown. */
  look: z.object({
    exposure: z.number().optional(),
    toneCurve: z.enum(TONE_CURVES).optional(),
    denoise: z.boolean().optional(),
  }),
  alpha: z.enum(['opaque', 'coverage', 'shadows']),
  layers: z.array(z.string()).max(15),
});
type Facts = z.infer<typeof factsSchema>;
type Range = Facts['ranges'][number];

export interface Part extends Pick<Facts, 'origin' | 'ranges' | 'look'> {
  picture: Picture;
}

export function encodePart({ picture, origin, ranges, look }: Part): Promise<Uint8Array> {
  const facts = factsSchema.parse({ origin, ranges, look, alpha: picture.alpha, layers: Object.keys(picture.layers) });
  return encodeExrPicture(picture, { notes: { [NOTE]: JSON.stringify(facts) } });
}

export function decodePart(bytes: Uint8Array): Part {
  let facts: Facts | undefined;
  const picture = decodeExrPicture(bytes, (notes) => {
    if (!notes[NOTE]) throw new InputError('it is not a part of a render: parts are rendered with --sample-range');
    facts = factsSchema.parse(JSON.parse(notes[NOTE]));
    return { ...facts, samples: facts.ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0) };
  });
  return { ...(facts as Facts), picture };
}

const averagedImages = ({ color, guides, denoiserGuides, layers }: Picture): LinearImage[] =>
  [
    color,
    guides?.albedo,
    guides?.normal,
    denoiserGuides?.albedo,
    denoiserGuides?.normal,
    ...Object.values(layers),
  ].filter((image) => image !== undefined);

const shapeOf = ({ size, region, layers }: Picture): string => JSON.stringify([size, region, Object.keys(layers)]);

/** Takes parts one at a time, so that a thousand need no more memory than two. */
export class Merger {
  private first?: { name: string; part: Part };
  private sums: Float64Array[] = [];
  private samples = 0;
  private readonly runs: { name: string; range: Range }[] = [];

  /** Refuses a part of another render, and samples that it already has. */
  add(name: string, part: Part): void {
    const { picture } = part;
    this.first ??= { name, part };
    const { origin } = this.first.part;
    const differing = Object.keys({ ...origin, ...part.origin }).filter((key) => origin[key] !== part.origin[key]);
    if (differing.length === 0 && shapeOf(picture) !== shapeOf(this.first.part.picture)) differing.push('their pixels');
    if (differing.length > 0) {
      throw new InputError(
        `${this.first.name} and ${name} are of different renders: they differ in ${differing.join(', ')}`,
      );
    }
    for (const [first, last] of part.ranges) {
      const other = this.runs.find(({ range }) => range[0] <= last && first <= range[1]);
      const shared = other && `${Math.max(first, other.range[0])}-${Math.min(last, other.range[1])}`;
      if (other) throw new InputError(`${other.name} and ${name} overlap: both hold the samples ${shared}`);
      this.runs.push({ name, range: [first, last] });
    }
    for (const [i, { pixels }] of averagedImages(picture).entries()) {
      this.sums[i] ??= new Float64Array(pixels.length);
      const sums = this.sums[i];
      for (let at = 0; at < pixels.length; at++) sums[at] += pixels[at] * picture.samples;
    }
    this.samples += picture.samples;
  }

  /** Its ranges are joined where they touch. Call it once, last. */
  finish(): Part {
    if (!this.first) throw new InputError('there are no parts to merge');
    const { part } = this.first;
    const { samples } = this;
    for (const [i, { pixels }] of averagedImages(part.picture).entries()) {
      pixels.set(this.sums[i].map((sum) => sum / samples));
    }
    const ranges: Range[] = [];
    for (const { range } of this.runs.sort((a, b) => a.range[0] - b.range[0])) {
      const last = ranges.at(-1);
      if (last && last[1] + 1 === range[0]) last[1] = range[1];
      else ranges.push(range);
    }
    return { ...part, ranges, picture: { ...part.picture, samples } };
  }
}
