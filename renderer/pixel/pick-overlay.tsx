import { type CSSProperties, type ReactNode, useEffect, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { useStore } from '../app/store.ts';
import { pickedPoint } from '../debug/pick.ts';
import { canvas } from '../viewport/canvas.ts';
import { Loupe, usePixel } from './loupe.tsx';

/** Marks the picked pixel on the picture, and magnifies it, or else the one under the pointer. */
export function PickOverlay(): ReactNode {
  const film = useStore((state) => state.picture?.film);
  const point = useStore(useShallow(pickedPoint));
  if (!film || !point) return null;
  const [u, v] = [point.x / film.width, point.y / film.height];
  const isInView = u >= 0 && u <= 1 && v >= 0 && v <= 1;
  return (
    <div className="pick-overlay" style={{ '--aspect': film.width / film.height } as CSSProperties}>
      <div className="pick-frame">
        {isInView && (
          <span
            className="pick-mark"
            role="img"
            aria-label="Picked pixel"
            style={{ left: `${100 * u}%`, top: `${100 * v}%` }}
          />
        )}
      </div>
      <Magnifier picked={isInView ? { u, v } : undefined} />
    </div>
  );
}

function Magnifier({ picked }: { picked?: { u: number; v: number } }): ReactNode {
  const [isHovered, setHovered] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    canvas.addEventListener('pointermove', () => setHovered(true), listening);
    canvas.addEventListener('pointerleave', () => setHovered(false), listening);
    canvas.addEventListener('keydown', () => setHovered(false), listening);
    return () => listening.abort();
  }, []);
  const pointer = useStore((state) => state.pointer);
  const { u, v } = (!isHovered && picked) || pointer;
  const pixel = usePixel(u, v);
  return (
    pixel && (
      <figure className={`magnifier raised ${u > 0.6 && v < 0.5 ? 'aside' : ''}`} aria-label="Loupe">
        <Loupe pixel={pixel} />
        <figcaption className="numbers">
          {pixel.x}, {pixel.y}
        </figcaption>
      </figure>
    )
  );
}
