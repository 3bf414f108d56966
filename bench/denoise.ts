/**
 * How much nearer denoising brings a picture of 16 samples to a converged one. The arguments name the corpus's views, or
 * files of its `gltf` folder.
 */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { decodeRadiance } from '../engine/formats/decode-radiance.ts';
import { encodePng } from '../engine/formats/encode-image.ts';
import { develop } from '../engine/render/develop.ts';
import type { Picture } from '../engine/render/picture.ts';
import { renderPicture } from '../engine/render/render.ts';
import type { RenderSettings } from '../engine/render/settings.ts';
import { SceneEvaluator } from '../engine/scene/evaluate.ts';
import { openScene } from '../engine/scene/open.ts';
import type { Bitmap, LinearImage, Vec3 } from '../engine/scene/scene.ts';
import { Tracer } from '../engine/tracer/tracer.ts';
import { writeOutput } from '../main/cli/support/output.ts';
import { openDevice } from '../main/services/adapters.ts';
import { readFile } from '../main/services/read-file.ts';

const SAMPLES = 16;
const WHITE = { zenith: [1, 1, 1], horizon: [1, 1, 1], ground: [1, 1, 1] } as const;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: 'string', default: '../shared/corpus' },
    views: { type: 'string', default: '../shared/peers/views.json' },
    /** One of the corpus's panoramas. Left out, the sky is white. */
    env: { type: 'string' },
    size: { type: 'string', default: '1280x720' },
    converged: { type: 'string', default: '2048' },
    pictures: { type: 'string' },
  },
});
const views: Record<string, Record<'eye' | 'target' | 'fov', string>> = JSON.parse(readFileSync(values.views, 'utf8'));
const [width, height] = values.size.split('x').map(Number);
const point = (text: string) => text.split(',').map(Number) as unknown as Vec3;

function rmse({ pixels }: LinearImage | Bitmap, truth: LinearImage | Bitmap): number {
  let squares = 0;
  for (let at = 0; at < pixels.length; at++) if (at % 4 !== 3) squares += (pixels[at] - truth.pixels[at]) ** 2;
  return Math.sqrt(squares / (0.75 * pixels.length));
}

function gain([noisy, denoised, converged]: (LinearImage | Bitmap)[]): string {
  const [before, after] = [rmse(noisy, converged), rmse(denoised, converged)];
  return `${before.toPrecision(3)} to ${after.toPrecision(3)}, ${(before / after).toFixed(1)}x`;
}

const image = values.env && (await decodeRadiance(await readFile(join(values.corpus, 'env', values.env)), values.env));
const environment = image ? { ...WHITE, map: { image, intensity: 1, rotation: 0 } } : WHITE;
const { device, name: adapter } = await openDevice();
console.log(
  `${adapter}, ${values.size}, ${values.env ?? 'a white sky'}, ${SAMPLES} samples against ${values.converged} others\n`,
);
console.log('| Scene | Linear RMSE | Displayed RMSE, of 255 | Guides and denoising |\n|---|---|---|---|');
for (const name of positionals.length > 0 ? positionals : Object.keys(views)) {
  const view = views[name];
  const camera = view && { eye: point(view.eye), target: point(view.target), fov: Number(view.fov) };
  const open = await openScene(join(values.corpus, view ? `bench/${name}.glb` : `gltf/${name}`), readFile);
  const tracer = new Tracer(device);
  await tracer.setScene(new SceneEvaluator().evaluate(open, { camera, environment, aspect: width / height }).scene);
  const render = (settings: Partial<RenderSettings>) => renderPicture(tracer, { width, height, ...settings });

  const converged = await render({ samples: Number(values.converged), seed: 1 });
  const started = performance.now();
  const noisy = await render({ samples: SAMPLES, denoise: true });
  const ms = performance.now() - started - noisy.renderMs;
  const { color, denoised } = noisy.picture as Required<Picture>;
  const images = [color, denoised, (converged.picture as Picture).color];
  const shown: Bitmap[] = [];
  for (const image of images) shown.push(await develop(tracer.display, image, {}));
  console.log(`| ${name} | ${gain(images)} | ${gain(shown)} | ${Math.round(ms)} ms |`);
  for (const [i, kind] of values.pictures ? ['noisy', 'denoised', 'converged'].entries() : []) {
    await writeOutput(join(values.pictures as string, `${basename(name)}.${kind}.png`), await encodePng(shown[i]));
  }
  tracer.destroy();
}
device.destroy();
