import { type ReactNode, useCallback, useLayoutEffect, useRef } from 'react';
import type { Size } from '../../engine/tracer/film.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { pictureHolder } from '../viewport/canvas.ts';
import type { Print } from '../worker/render.ts';
import { fitScale } from './framing.ts';
import { LIVE, lookOf, renderSection, useRender } from './state.ts';

/** While the film fills with its first sample at full size, the preview before it is only on the viewport's canvas. */
function copyOfScreen(): Print | undefined {
  const canvas = pictureHolder.querySelector('canvas');
  const context = canvas && new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  if (!canvas || !context) return undefined;
  const { width, height } = canvas;
  context.drawImage(canvas, 0, 0);
  const pixels = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  const isDrawn = pixels[3] > 0;
  return isDrawn
    ? { size: { width, height }, region: [0, 0, width, height], bitmap: { width, height, pixels } }
    : undefined;
}

/** The pixels of a shot, or of the viewport, in the present layer and look. The last ones stay until new ones come. */
export function usePrint(id: number | undefined): Print | undefined {
  const shot = useRender(({ shots }) => shots.find((each) => each.id === id));
  const layer = useRender((state) => state.layer);
  const { exposure, toneCurve } = lookOf(
    useStore(renderSection),
    shot,
    useRender((state) => state.boost),
  );
  const status = useStore((state) => id === LIVE && state.status);
  const denoising = useStore((state) => id === LIVE && state.denoising);
  const last = useRef<Print>(undefined);
  const print = useAnswer(
    useCallback(async () => {
      if (id === undefined) return undefined;
      const { renders } = await engine;
      if (id !== LIVE) return renders.print(id, { exposure, toneCurve }, layer);
      if (!status && !denoising) return undefined;
      return (await renders.printViewport({ exposure, toneCurve })) ?? copyOfScreen();
    }, [id, exposure, toneCurve, layer, status, denoising]),
  );
  if (print || id === undefined) last.current = print;
  return last.current;
}

/** Every print is fitted to the stage and then moved by the one framing, so that they stay matched. */
export function PrintView({ print: { size, region, bitmap }, stage }: { print: Print; stage: Size }): ReactNode {
  const { zoom, x, y } = useRender((state) => state.framing);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const levels = new Uint8ClampedArray(bitmap.pixels.buffer as ArrayBuffer);
    canvas.current
      ?.getContext('2d', { willReadFrequently: true })
      ?.putImageData(new ImageData(levels, bitmap.width), 0, 0);
  }, [bitmap]);
  const scale = zoom * fitScale(size, stage);
  const [width, height] = [scale * size.width, scale * size.height];
  // Whole pixels, or the picture would be resampled at its actual size.
  const [left, top] = [(stage.width - width) / 2 + x, (stage.height - height) / 2 + y].map(Math.round);
  const [across, down, wide, high] = region.map((pixels) => scale * pixels);
  const isMagnified = scale * devicePixelRatio >= 2 && bitmap.width === region[2];
  return (
    <div className="render-print" style={{ left, top, width, height }}>
      <canvas
        ref={canvas}
        width={bitmap.width}
        height={bitmap.height}
        style={{
          left: across,
          top: down,
          width: wide,
          height: high,
          imageRendering: isMagnified ? 'pixelated' : 'auto',
        }}
      />
    </div>
  );
}
