/** Says in plain words why a pixel is a firefly, or black, or as it is. */
import type { Scene, Vec3 } from '../scene/scene.ts';
import { count, list, quote } from '../scene/wording.ts';
import { type Capture, type HitFacts, isRayEvent } from './capture.ts';
import { type Contribution, ENVIRONMENT, GLOWING_OBJECT, type PathStep, pathSteps } from './path-steps.ts';

/** Later samples are not searched: by then no single one shows. */
const MAX_SAMPLES = 4096;
/** A firefly is one sample this many times as bright as the others' mean, which gives this share of the pixel. */
const FIREFLY = { times: 10, share: 0.2, fewestSamples: 8 };
/** About 13 of 255 on a screen. */
const DARK = 0.004;
const PATHS_READ = 8;
const DEFAULT_BOUNCES = 8;

export interface PixelStory {
  kind: 'firefly' | 'dark' | 'lit';
  /** The one that the story is about, for the debugger. */
  sample: number;
  /** The first says what the pixel shows. */
  sentences: string[];
}

/** The samples of one pixel. */
export interface PixelSamples {
  sums(ranges: readonly (readonly [first: number, end: number])[]): Promise<Vec3[]>;
  capture(sample: number): Promise<Capture>;
}

export async function tellPixel(scene: Scene, samples: number, pixel: PixelSamples): Promise<PixelStory> {
  const searched = Math.min(Math.max(samples, 1), MAX_SAMPLES);
  const { sample, value, total } = await findBrightest(pixel, searched);
  const capture = await pixel.capture(sample);
  const steps = pathSteps(capture);
  const first = capture.events.find(isRayEvent)?.outcome?.hit;
  const shows = first
    ? `This pixel shows ${nameOf(first)}.`
    : 'This pixel shows the background: its ray meets nothing.';

  const others = (total - value) / (searched - 1);
  const isFirefly =
    searched >= FIREFLY.fewestSamples &&
    value > Math.max(FIREFLY.times * others, FIREFLY.share * total, DARK * searched);
  const kind = isFirefly ? 'firefly' : total < DARK * searched ? 'dark' : 'lit';
  const story = (...rest: string[]): PixelStory => ({ kind, sample, sentences: [shows, ...rest] });
  if (!first && !isFirefly) return story();
  if (steps.length === 0)
    return story("Its colour comes from this scene's own stages. The Debug workspace shows their rays.");
  if (kind === 'firefly') {
    return story(
      `It is a firefly: one of its ${count(searched)} samples gives ${Math.round((100 * value) / total)}% of its light.`,
      `In that sample, ${lightPath(scene, steps)}.`,
      'Such paths are rare and bright. More samples, a larger light or a rougher surface evens them out, and the clamp parameter cuts them off.',
    );
  }
  const paths: PathStep[][] = [];
  for (let each = 0; each < PATHS_READ; each++) paths.push(pathSteps(await pixel.capture(each)));
  const why = kind === 'lit' ? [`In its brightest sample, ${lightPath(scene, steps)}.`] : whyDark(scene, paths);
  return story(...whatShades(scene, paths), ...why);
}

/** By the brightest stretch of samples and then the brightest in it, which takes the root of their number in runs. */
async function findBrightest({ sums }: PixelSamples, samples: number) {
  const brightestOf = async (first: number, end: number, length: number) => {
    const starts = Array.from({ length: Math.ceil((end - first) / length) }, (_, i) => first + i * length);
    const colors = await sums(starts.map((start) => [start, Math.min(start + length, end)]));
    const values = colors.map((color) => Math.max(...color));
    const value = Math.max(...values);
    return { sample: starts[values.indexOf(value)], value, total: values.reduce((a, b) => a + b) };
  };
  const length = Math.ceil(Math.sqrt(samples));
  const { sample: start, total } = await brightestOf(0, samples, length);
  const best = await brightestOf(start, Math.min(start + length, samples), 1);
  return { ...best, total: Math.max(total, best.value) };
}

const nameOf = ({ object, material }: HitFacts): string => `${quote(object)} (material ${quote(material)})`;

function sourceName({ lights, instances }: Scene, { source }: Contribution): string {
  if (source === ENVIRONMENT) return 'the environment';
  if (source >= GLOWING_OBJECT) return `the glowing object ${quote(instances[source - GLOWING_OBJECT].name)}`;
  const { name, type } = lights[source];
  return name ? `the ${type} light ${quote(name)}` : `${type} light ${source + 1}`;
}

/** The way that most of a sample's light came, from its source on. */
function lightPath(scene: Scene, steps: readonly PathStep[]): string {
  const ways = steps.flatMap(({ met, aimed }, i) => [
    { ...met, by: steps.slice(0, i) },
    ...(aimed && !aimed.blocker ? [{ ...aimed, by: steps.slice(0, i + 1) }] : []),
  ]);
  const best = ways.reduce((a, b) => (b.amount > a.amount ? b : a));
  const source = sourceName(scene, best);
  if (best.by.length === 0) return `the light is that of ${source} itself`;
  const between = new Set(
    best.by
      .slice(1)
      .flatMap(({ hit }) => (hit ? nameOf(hit) : []))
      .reverse(),
  );
  return `light from ${source} reaches it ${between.size ? `by way of ${list([...between], 'and')}` : 'directly'}`;
}

/** One blocked ray says little: part of any sky is hidden from most points. */
function whatShades(scene: Scene, paths: readonly PathStep[][]): string[] {
  const blocked = paths.flatMap(([first]) => {
    const aimed = first?.aimed;
    return aimed?.blocker
      ? `It is in the shadow of ${nameOf(aimed.blocker)}, which blocks ${sourceName(scene, aimed)}.`
      : [];
  });
  const [sentence, times] = commonest(blocked) ?? ['', 0];
  return times > 1 ? [sentence] : [];
}

function whyDark(scene: Scene, paths: readonly PathStep[][]): string[] {
  const bounces = Number(scene.params.bounces ?? DEFAULT_BOUNCES);
  const endOf = (steps: readonly PathStep[]): string => {
    const { hit, absorbs } = steps.at(-1) ?? {};
    if (!hit) return steps.length > 1 ? 'leave the scene and find little light in the environment' : 'miss it';
    if (steps.length > bounces)
      return `reach the bounce limit of ${bounces} before they find light. Raise the bounces parameter`;
    return absorbs ? `end at ${nameOf(hit)}, which absorbs their light` : 'fade out before they find light';
  };
  const [end, times] = commonest(paths.map(endOf)) ?? [];
  const isUnlit = paths.flat().every(({ aimed, met }) => !aimed && met.amount === 0);
  return [
    `It is dark: ${times} of ${paths.length} paths from it ${end}.`,
    ...(isUnlit && scene.lights.length === 0 ? ['The scene has no lights.'] : []),
  ];
}

function commonest(texts: readonly string[]): [string, number] | undefined {
  const tally = texts.map((text): [string, number] => [text, texts.filter((each) => each === text).length]);
  return tally.sort((a, b) => b[1] - a[1])[0];
}
