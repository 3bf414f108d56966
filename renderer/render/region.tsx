import { type PointerEvent, type ReactNode, useState } from 'react';
import { DEFAULT_SIZE } from '../../engine/render/settings.ts';
import type { Size } from '../../engine/tracer/film.ts';
import { useStore } from '../app/store.ts';
import { fitScale } from './framing.ts';
import { changeRegion } from './picture-size.ts';
import { renderSection, useRender } from './state.ts';

type Point = readonly [x: number, y: number];

/** The rectangle between two points, in the pixels of a picture. */
function regionBetween(a: Point, b: Point): number[] {
  const [left, top] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return [left, top, Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
}

/** Outlines the scene's region over the shown picture. While the region tool is on, a drag draws a new one. */
export function RegionMark({ picture, stage }: { picture: Size; stage: Size }): ReactNode {
  const { size: [width, height] = DEFAULT_SIZE, region } = useStore(renderSection);
  const { zoom, x, y } = useRender((state) => state.framing);
  const isDrawing = useRender((state) => state.isDrawingRegion);
  const [drag, setDrag] = useState<[Point, Point]>();
  // The viewport shows the whole shot, with more to its sides or above and below.
  const scale = zoom * fitScale(picture, stage) * fitScale({ width, height }, picture);
  const [left, top] = [(stage.width - scale * width) / 2 + x, (stage.height - scale * height) / 2 + y];

  function pointOf({ nativeEvent: { offsetX, offsetY } }: PointerEvent): Point {
    const pixel = (offset: number, side: number) => Math.min(Math.max(Math.round(offset / scale), 0), side);
    return [pixel(offsetX - left, width), pixel(offsetY - top, height)];
  }
  function begin(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag([pointOf(event), pointOf(event)]);
  }
  function end(): void {
    const drawn = drag && regionBetween(...drag);
    if (drawn?.[2] && drawn[3]) changeRegion(drawn);
    setDrag(undefined);
    useRender.setState({ isDrawingRegion: false });
  }

  const marked = (isDrawing && drag ? regionBetween(...drag) : region)?.map((pixels) => scale * pixels);
  return (
    <>
      {marked && (
        <div
          className="render-region"
          style={{ left: left + marked[0], top: top + marked[1], width: marked[2], height: marked[3] }}
        />
      )}
      {isDrawing && (
        <div
          className="render-drawing"
          onPointerDown={begin}
          onPointerMove={(event) => drag && setDrag([drag[0], pointOf(event)])}
          onPointerUp={end}
        />
      )}
    </>
  );
}
