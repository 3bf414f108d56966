import type * as PlotLibrary from '@observablehq/plot';
import { type ReactNode, useEffect, useState } from 'react';
import { showError } from '../app/store.ts';
import type { Size } from '../worker/frame-loop.ts';

export type Plot = typeof PlotLibrary;

interface Props {
  label: string;
  /** Left out, it fills its place. */
  height?: number;
  /** Must keep its identity while the data stays the same. */
  describe(plot: Plot, size: Size): PlotLibrary.PlotOptions;
}

export function Chart({ label, height, describe }: Props): ReactNode {
  const [holder, setHolder] = useState<HTMLElement | null>(null);
  useEffect(() => {
    if (!holder) return undefined;
    async function draw(holder: HTMLElement): Promise<void> {
      const plot = await import('@observablehq/plot');
      const size = { width: holder.clientWidth, height: holder.clientHeight };
      if (size.width === 0 || size.height === 0) return;
      const svg = plot.plot({ ...size, ...describe(plot, size) });
      // The content security policy refuses a style element.
      svg.querySelector('style')?.remove();
      holder.replaceChildren(svg);
    }
    const observer = new ResizeObserver(() => void draw(holder).catch(showError));
    observer.observe(holder);
    return () => observer.disconnect();
  }, [holder, describe]);
  return <div ref={setHolder} className="chart" role="img" aria-label={label} style={{ height }} />;
}
