/// <reference path="./weights.d.ts" />
import weights from 'virtual:denoiser-weights';
import { detectUNetModelSpec, NativeUNetExecutor, parseTZA, validateUNetModel } from 'oidn-web';
import { hdrTransferFuncCPU, hdrTransferFuncInverseCPU } from 'oidn-web/lib/process.js';
import { dataUrlBytes } from '../formats/data-url.ts';
import type { LinearImage } from '../scene/scene.ts';
import { checked } from '../tracer/buffers.ts';
import type { Region } from '../tracer/film.ts';
import { blankImage, cutRegion, type Features, luminanceAt, type Picture } from './picture.ts';
import type { RenderHooks } from './render.ts';

/** The network halves the picture four times. */
const ALIGNMENT = 16;
/**
 * On a GPU the margin is half the network's receptive field, and with it the widest layer of a tile fits WebGPU's
 * default binding. A tile cannot be cancelled, so a CPU's are small, and its kernel does without shared memory.
 */
const PLANS = {
  gpu: { side: 448, margin: 96, kernel: 'auto' },
  software: { side: 160, margin: 32, kernel: 'direct' },
} as const;
const INPUT_CHANNELS = 9;
const MIDDLE_GREY = 0.18;
/** The network leaves a faint haze on an even field, which would show on a clear or a solid alpha. */
const ALPHA_SNAP = 0.004;
/** The guides have fewer samples of a panorama than the picture has. */
const BACKGROUND_MATCH = 0.02;

const model = (() => {
  const tensors = parseTZA(dataUrlBytes(weights).buffer);
  return validateUNetModel(tensors, detectUNetModelSpec(tensors));
})();

/**
 * Runs Open Image Denoise's network. oidn-web's own tiling is not used: it exposes each tile by itself, which leaves
 * seams, and it neither reports errors nor takes normals as floats.
 */
export async function denoise(
  device: GPUDevice,
  { color, alpha }: Pick<Picture, 'color' | 'alpha'>,
  features: Features,
  { signal, onProgress }: RenderHooks = {},
): Promise<LinearImage> {
  const sources = alpha === 'shadows' ? [color, clearnessOf(color)] : [color];
  const { side, margin, kernel } = PLANS[device.adapterInfo.isFallbackAdapter ? 'software' : 'gpu'];
  // Equal tiles waste the least on margins.
  const fitted = (length: number) =>
    length <= side + 2 * margin ? length : aligned(length / Math.ceil(length / side));
  const tiles = cutRegion([0, 0, color.width, color.height], {
    width: fitted(color.width),
    height: fitted(color.height),
  });
  const network = new NativeUNetExecutor(device, model, { kernel, shapeCacheSize: 1 });
  try {
    await onProgress?.({ step: 'Denoising', fraction: 0 });
    await network.prepare();
    const started = performance.now();
    const results = sources.map(({ width, height }) => blankImage(width, height));
    for (const [i, source] of sources.entries()) {
      const inputScale = exposureOf(source);
      for (const [j, tile] of tiles.entries()) {
        signal?.throwIfAborted();
        const view = withMargin(tile, margin, color);
        const input = hdrTransferFuncCPU({
          data: gather(view, source, features),
          channels: INPUT_CHANNELS,
          inputScale,
        });
        const data = await checked(device, () => network.executeCPU(input, view[2], view[3]));
        scatter(hdrTransferFuncInverseCPU({ data, channels: 3, inputScale }), view, tile, results[i]);
        const fraction = (i + (j + 1) / tiles.length) / sources.length;
        const secondsLeft = ((performance.now() - started) / 1000) * (1 / fraction - 1);
        await onProgress?.({ step: 'Denoising', fraction, secondsLeft });
      }
    }
    restoreAlpha(results[0], color, results[1]);
    restoreBackground(results[0], color, features);
    return results[0];
  } finally {
    network.dispose();
  }
}

const aligned = (length: number): number => ALIGNMENT * Math.ceil(length / ALIGNMENT);

function withMargin([left, top, width, height]: Region, margin: number, image: LinearImage): Region {
  const [x, y] = [Math.max(left - margin, 0), Math.max(top - margin, 0)];
  const [right, bottom] = [Math.min(left + width + margin, image.width), Math.min(top + height + margin, image.height)];
  return [x, y, aligned(right - x), aligned(bottom - y)];
}

/** What brings the geometric mean of the lit blocks to middle grey, as in the network's training. */
function exposureOf({ width, height, pixels }: LinearImage): number {
  let [logSum, count] = [0, 0];
  for (const [left, top, across, down] of cutRegion([0, 0, width, height], { width: ALIGNMENT, height: ALIGNMENT })) {
    let sum = 0;
    for (let y = top; y < top + down; y++) {
      for (let x = left; x < left + across; x++) sum += Math.max(luminanceAt(pixels, 4 * (y * width + x)), 0);
    }
    if (sum <= 1e-8 * across * down) continue;
    logSum += Math.log(sum / (across * down));
    count++;
  }
  return count === 0 ? 1 : MIDDLE_GREY / Math.exp(logSum / count);
}

/** Colour, albedo and normal, side by side. Past the picture's edge they are zero. */
function gather([left, top, width, height]: Region, color: LinearImage, { albedo, normal }: Features): Float32Array {
  const input = new Float32Array(INPUT_CHANNELS * width * height);
  const [across, down] = [Math.min(width, color.width - left), Math.min(height, color.height - top)];
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const [from, to] = [4 * ((top + y) * color.width + left + x), INPUT_CHANNELS * (y * width + x)];
      for (let channel = 0; channel < 3; channel++) {
        input[to + channel] = Math.max(color.pixels[from + channel], 0);
        input[to + 3 + channel] = albedo.pixels[from + channel];
        input[to + 6 + channel] = 0.5 + 0.5 * normal.pixels[from + channel];
      }
    }
  }
  return input;
}

function scatter(rgb: Float32Array, view: Region, [left, top, width, height]: Region, image: LinearImage): void {
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const [from, to] = [3 * ((y - view[1]) * view[2] + x - view[0]), 4 * (y * image.width + x)];
      for (let channel = 0; channel < 3; channel++) image.pixels[to + channel] = Math.max(rgb[from + channel], 0);
    }
  }
}

/** A shadow catcher's alpha as the picture of a shadow on white, which the network knows how to clean. */
function clearnessOf({ width, height, pixels }: LinearImage): LinearImage {
  return { width, height, pixels: pixels.map((_, at) => 1 - pixels[at | 3]) };
}

function restoreAlpha({ pixels }: LinearImage, raw: LinearImage, clearness?: LinearImage): void {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = raw.pixels[at + 3];
    const smooth = clearness ? Math.max(1 - luminanceAt(clearness.pixels, at), 0) : alpha;
    pixels[at + 3] = Math.abs(smooth - alpha) > ALPHA_SNAP ? smooth : alpha;
  }
}

/** Where the camera sees only the background there is no noise, and the network could only do harm. */
function restoreBackground({ pixels }: LinearImage, raw: LinearImage, { albedo, normal }: Features): void {
  for (let at = 0; at < pixels.length; at += 4) {
    // A pipeline may draw something of its own where the scene has nothing.
    let isBackground = true;
    for (let i = at; i < at + 3; i++) {
      isBackground &&=
        normal.pixels[i] === 0 && Math.abs(Math.min(raw.pixels[i], 1) - albedo.pixels[i]) < BACKGROUND_MATCH;
    }
    if (isBackground) pixels.set(raw.pixels.subarray(at, at + 4), at);
  }
}
