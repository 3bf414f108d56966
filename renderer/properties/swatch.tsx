import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from 'react';
import type { ItemMaterial } from '../../engine/scene/outline.ts';
import { useStore } from '../app/store.ts';
import { query } from '../authoring/evaluated.ts';
import { linearToHex } from '../controls/color.ts';
import { useEntry } from './editor.ts';

const SIDE = 76;
/** A software adapter has to compile for the swatch too, and has no time to spare. */
const PACE = {
  gpu: { restMs: 60, density: 2, samples: [16, 256] },
  software: { restMs: 1000, density: 1, samples: [4, 48] },
};

/** The material on a ball, path traced whenever the viewport has caught up with the edits. */
export function Swatch({ material }: { material: ItemMaterial }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { restMs, density, samples } = PACE[useStore((state) => (state.adapter?.isSoftware ? 'software' : 'gpu'))];
  const isIdle = useStore(
    ({ status, revision, followedRevision }) =>
      revision === followedRevision && status?.phase !== 'preview' && status?.phase !== 'updating',
  );
  const { index } = material;
  const look = JSON.stringify([material, useEntry(material.path)]);
  const [drawn, setDrawn] = useState<string>();
  const [finished, setFinished] = useState<string>();

  useEffect(() => {
    if (!isIdle || finished === look) return;
    let isWanted = true;
    async function draw(): Promise<void> {
      for (const count of samples) {
        const picture = await query.swatch(index, SIDE * density, count);
        if (!picture || !isWanted) return;
        const pixels = new ImageData(new Uint8ClampedArray(picture.pixels), picture.width);
        canvas.current?.getContext('2d')?.putImageData(pixels, 0, 0);
        setDrawn(look);
      }
      setFinished(look);
    }
    // What keeps a swatch from rendering stops the viewport too, which says why.
    const timer = setTimeout(() => draw().catch(() => {}), restMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [isIdle, look, finished, index, restMs, density, samples]);

  const side = SIDE * density;
  return (
    <canvas
      ref={canvas}
      role="img"
      style={{ '--color': linearToHex(material.values.baseColor) } as CSSProperties}
      aria-label="Material preview"
      aria-busy={drawn !== look}
      width={side}
      height={side}
    />
  );
}
