/** What the surveys lay over the viewport. It is all in the page, and so never in an exported picture. */
import { Funnel, X } from 'lucide-react';
import { type ReactNode, type PointerEvent as ReactPointerEvent, useEffect, useMemo, useRef, useState } from 'react';
import type { Measure } from '../../engine/inspect/counts.ts';
import type { PixelMap } from '../../engine/inspect/survey.ts';
import { useStore } from '../app/store.ts';
import { count, rough } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { canvas } from '../viewport/canvas.ts';
import { clearSurvey, filterLight } from './actions.ts';
import { colourAt, paint, type Scale, scaleOf } from './colour-map.ts';
import { inPixels, regionBetween } from './region.ts';
import { MEASURES, type Result, useSurvey } from './state.ts';
import './overlay.css';

interface Layer {
  map: PixelMap;
  title: string;
  /** What its values are divided by for the legend. A layer without one only marks pixels. */
  divisor?: number;
}

interface Pixel {
  x: number;
  y: number;
}

const MOST_DOTS = 500;
const GRADIENT = `linear-gradient(to right, ${Array.from({ length: 17 }, (_, i) => colourAt(i / 16))})`;

function layerOf(result: Result, measure: Measure = 'rays'): Layer {
  if (result.tool === 'heat') {
    const divisor = measure === 'depth' ? 1 : result.samples;
    return { map: result.maps[measure], title: MEASURES[measure].title, divisor };
  }
  const { map, pixels } = result;
  if (result.tool === 'order') return { map, title: `Changed by any-hit order: ${count(pixels, 'pixel')}` };
  if (result.search.kind === 'brightest') return { map, title: 'Greatest luminance', divisor: 1 };
  return { map, title: `Matches: ${count(pixels, 'pixel')}` };
}

export function SurveyOverlay(): ReactNode {
  const result = useSurvey((state) => state.result);
  const measure = useSurvey((state) => state.measure);
  const layer = useMemo(() => result && layerOf(result, measure), [result, measure]);
  const isEmpty = result?.tool !== 'heat' && result?.pixels === 0;
  return layer && !isEmpty && <Overlay layer={layer} hasRegion={result?.tool === 'heat'} />;
}

function Overlay({ layer, hasRegion }: { layer: Layer; hasRegion: boolean }): ReactNode {
  const { map, title, divisor } = layer;
  const { width, height } = map;
  const [image, frame] = [useRef<HTMLCanvasElement>(null), useRef<SVGSVGElement>(null)];
  const [pointer, setPointer] = useState<Pixel>();
  const dragStart = useRef<Pixel>(undefined);
  const isPinned = useStore((state) => state.view.pin !== undefined);
  const region = useSurvey((state) => state.region);
  const isChoosing = useSurvey((state) => state.isChoosingRegion);
  const scale = useMemo(() => (divisor ? scaleOf(map) : undefined), [map, divisor]);
  const dots = useMemo(() => (divisor ? undefined : dotsOf(map)), [map, divisor]);

  useEffect(() => {
    image.current?.getContext('2d')?.putImageData(new ImageData(paint(map, scale?.top ?? 0), map.width), 0, 0);
  }, [map, scale, image]);

  useEffect(() => {
    const listening = new AbortController();
    canvas.addEventListener('pointermove', (event) => setPointer(pixelUnder(frame.current, event)), listening);
    canvas.addEventListener('pointerleave', () => setPointer(undefined), listening);
    return () => listening.abort();
  }, [frame]);

  function drag(event: ReactPointerEvent<SVGSVGElement>): void {
    const pixel = pixelUnder(frame.current, event);
    if (event.type === 'pointerdown') {
      event.currentTarget.setPointerCapture(event.pointerId);
      dragStart.current = pixel;
    }
    if (dragStart.current) useSurvey.setState({ region: regionBetween(dragStart.current, pixel, map) });
  }

  function endDrag(): void {
    dragStart.current = undefined;
    useSurvey.setState({ isChoosingRegion: false });
  }

  const [left, top, right, bottom] = region ? inPixels(region, map) : [];
  const isInside = pointer && pointer.x >= 0 && pointer.y >= 0 && pointer.x < width && pointer.y < height;
  const value = isInside && divisor ? map.values[pointer.y * width + pointer.x] / divisor : undefined;
  return (
    <div className="survey-overlay">
      <canvas ref={image} role="img" aria-label={title} {...{ width, height }} />
      <svg
        ref={frame}
        className={isChoosing ? 'choosing' : ''}
        aria-hidden
        viewBox={`0 0 ${width} ${height}`}
        preserveAspectRatio={`xMidYMid ${isPinned ? 'meet' : 'slice'}`}
        onPointerDown={drag}
        onPointerMove={drag}
        onLostPointerCapture={endDrag}
      >
        {dots && <path className="dots" d={dots} stroke={colourAt(1)} />}
        {hasRegion && region && <path className="region" d={`M${left} ${top}H${right}V${bottom}H${left}Z`} />}
      </svg>
      <figure className="survey-legend" aria-label="Legend">
        <figcaption className="row">
          <span className="clip spacer">{title}</span>
          {value !== undefined && (
            <output className="numbers" aria-label="Under the pointer">
              {rough(value)}
            </output>
          )}
          <IconButton icon={X} label="Hide the overlay" onClick={clearSurvey} />
        </figcaption>
        {scale && divisor && <Ticks scale={scale} divisor={divisor} />}
      </figure>
    </div>
  );
}

/** A path with a dot on each marked pixel, where they are so few that they would be hard to find. */
function dotsOf({ width, values }: PixelMap): string | undefined {
  const dots: string[] = [];
  for (let i = 0; i < values.length && dots.length <= MOST_DOTS; i++) {
    if (values[i] > 0) dots.push(`M${(i % width) + 0.5} ${Math.floor(i / width) + 0.5}h0`);
  }
  return dots.length <= MOST_DOTS ? dots.join('') : undefined;
}

function pixelUnder(frame: SVGSVGElement | null, { clientX, clientY }: { clientX: number; clientY: number }): Pixel {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(frame?.getScreenCTM()?.inverse());
  return { x: Math.floor(x), y: Math.floor(y) };
}

function Ticks({ scale: { top, isExceeded }, divisor }: { scale: Scale; divisor: number }): ReactNode {
  if (top === 0) return <p className="muted">0 in every pixel</p>;
  return (
    <>
      <div className="gradient" style={{ background: GRADIENT }} />
      <div className="ticks numbers muted">
        <span>0</span>
        <span>{rough(top / divisor / 2)}</span>
        <span>
          {isExceeded && '≥ '}
          {rough(top / divisor)}
        </span>
      </div>
    </>
  );
}

/** One of the viewport's marks. */
export function FilterMark(): ReactNode {
  const filter = useSurvey((state) => state.filter);
  if (!filter) return null;
  return (
    <span className="row filter-mark">
      <Funnel />
      <span className="clip">
        Only the light of <code>{filter.pattern}</code>
        {filter.isMarked === false && ', but none is marked'}
        {filter.isMarked === undefined && '…'}
      </span>
      <IconButton icon={X} label="Show all light" onClick={() => filterLight(undefined)} />
    </span>
  );
}
