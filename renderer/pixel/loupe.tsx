import { type ReactNode, useCallback } from 'react';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { bytesToHex } from '../controls/color.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { LOUPE_SIDE, type PixelFacts } from '../worker/report.ts';
import './pixel.css';

export const LOUPE_CENTRE = (LOUPE_SIDE ** 2 - 1) / 2;

/** `u` and `v` run from 0 to 1. Undefined until the picture is at full size. */
export function usePixel(u: number, v: number): PixelFacts | undefined {
  const status = useStore((state) => state.status);
  return useAnswer(useCallback(async () => status && (await engine).pixel(u, v), [u, v, status]));
}

export function Loupe({ pixel }: { pixel: PixelFacts }): ReactNode {
  return (
    <div className="loupe" style={{ gridTemplateColumns: `repeat(${LOUPE_SIDE}, 1fr)` }}>
      {[...pixel.loupe.entries()].map(([index, color]) => (
        <span
          key={index}
          className={index === LOUPE_CENTRE ? 'centre' : undefined}
          style={{ background: color && bytesToHex(color) }}
        />
      ))}
    </div>
  );
}
