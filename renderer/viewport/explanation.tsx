import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { PixelStory } from '../../engine/inspect/pixel-story.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { nearestPixel, pickSample } from '../debug/pick.ts';
import type { Size } from '../worker/frame-loop.ts';
import { focusCanvas } from './canvas.ts';
import { pictureBox } from './picture-box.ts';
import { useViewport } from './state.ts';
import { pixelMeant } from './stray-pixel.ts';

const TITLES: Record<PixelStory['kind'], string> = {
  firefly: 'Why this pixel is a firefly',
  dark: 'Why this pixel is dark',
  lit: 'How this pixel is lit',
};

/** How far a click may miss, in the page's pixels. */
const AIM_PIXELS = 4;

type Told = PixelStory & { x: number; y: number };

function close(): void {
  useViewport.setState({ explained: undefined });
  focusCanvas();
}

// It tells of one picture only.
useStore.subscribe(({ picture }, before) => {
  if (picture !== before.picture && useViewport.getState().explained) useViewport.setState({ explained: undefined });
});

async function tell(u: number, v: number): Promise<Told | undefined> {
  const [session, film] = [await engine, useStore.getState().picture?.film];
  if (!film) return undefined;
  const pixel = await session.pixel(u, v);
  const reach = (AIM_PIXELS * film.width) / pictureBox().width;
  const meant = pixel ? pixelMeant(pixel, reach) : nearestPixel(film, u * film.width, v * film.height);
  return session.debugger.explainPixel(meant);
}

function Card({ u, v, size }: { u: number; v: number; size: Size }): ReactNode {
  const [story, setStory] = useState<Told | Error>();
  useEffect(() => void tell(u, v).then(setStory, setStory), [u, v]);
  const told = story instanceof Error ? undefined : story;
  return (
    <>
      <span className="pick-mark explained-mark" style={{ left: u * size.width, top: v * size.height }} />
      <section
        className={`explanation raised ${u > 0.5 ? 'left' : ''}`}
        aria-label="Explanation"
        aria-live="polite"
        aria-busy={!story}
      >
        <header className="row">
          <h2 className="spacer">{told ? TITLES[told.kind] : 'This pixel'}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </header>
        {!story && (
          <>
            <p className="muted">Following its light. The first time takes longest.</p>
            <progress aria-label="Explaining" />
          </>
        )}
        {story instanceof Error && <p className="error">{story.message}</p>}
        {told?.sentences.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {told && (
          <button type="button" className="button" onClick={() => pickSample(told)}>
            Show its rays
          </button>
        )}
      </section>
    </>
  );
}

/** Says in plain words where a pixel's light came from. */
export function Explanation({ size }: { size: Size }): ReactNode {
  const place = useViewport((state) => state.explained);
  return place && <Card key={`${place.u} ${place.v}`} {...place} size={size} />;
}
