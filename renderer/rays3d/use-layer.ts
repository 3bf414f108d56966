import { type RefObject, useEffect } from 'react';
import { STAGE_EVENT_KINDS } from '../../engine/inspect/capture.ts';
import { useSettings, useStore } from '../app/store.ts';
import type { Size } from '../worker/frame-loop.ts';
import type { Palette } from './draw.ts';

/** Clears a canvas and draws on it, in the page's pixels, whenever `draw`, the size or the theme changes. */
export function useLayer(
  layer: RefObject<HTMLCanvasElement | null>,
  size: Size | undefined,
  draw: (context: CanvasRenderingContext2D, palette: Palette) => void,
): void {
  const theme = useSettings((settings) => settings.theme);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the palette changes with the theme
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      // On a software adapter this keeps the drawing out of the queue that the tracer fills.
      const willReadFrequently = useStore.getState().adapter?.isSoftware;
      const context = layer.current?.getContext('2d', { willReadFrequently });
      if (!context || !size) return;
      const { canvas } = context;
      const [width, height] = [size.width, size.height].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      context.reset();
      context.scale(devicePixelRatio, devicePixelRatio);
      draw(context, readPalette(canvas));
    });
    return () => cancelAnimationFrame(frame);
  }, [layer, size, draw, theme]);
}

/** A canvas cannot read the theme's variables, so the element's own colour is made to resolve each in turn. */
function readPalette(element: HTMLElement): Palette {
  const stages = STAGE_EVENT_KINDS.map((kind) => [kind, `stage-${kind}`]);
  const others = Object.entries({ plain: 'text', error: 'error', halo: 'well', box: 'accent' });
  return Object.fromEntries(
    [...stages, ...others].map(([name, variable]) => {
      element.style.color = `var(--${variable})`;
      return [name, getComputedStyle(element).color];
    }),
  ) as Palette;
}
