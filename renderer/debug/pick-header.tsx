import { History, Lightbulb, type LucideIcon, Scissors, TriangleAlert } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { SamplePlace } from '../../engine/inspect/capture.ts';
import { formatValue } from '../../engine/inspect/format.ts';
import { useStore } from '../app/store.ts';
import { Empty, Swatch } from '../controls/facts.tsx';
import { parseNumber, TextField } from '../controls/field.tsx';
import { count } from '../controls/format.ts';
import { isSameFilm, pickedPoint, pickNear, pickSample } from './pick.ts';
import { currentTimeline, useDebug } from './state.ts';
import { selectEvent } from './stepping.ts';

const LAST_SAMPLE = 2 ** 24 - 1;
const FIELDS = [
  { name: 'x', caption: 'x', label: 'Pixel x' },
  { name: 'y', caption: 'y', label: 'Pixel y' },
  { name: 'sample', caption: 'Sample', label: 'Sample number' },
] as const;

/** Typed coordinates are those of the present picture. Another sample is one of the same pixel, in its own film. */
function change(name: keyof SamplePlace, value: number): void {
  const [{ pick }, point] = [useStore.getState(), pickedPoint()];
  if (!pick || !point || Number.isNaN(value)) return;
  if (name !== 'sample') pickNear(name === 'x' ? value : point.x, name === 'y' ? value : point.y);
  else pickSample({ ...pick, sample: Math.max(0, Math.min(Math.floor(value), LAST_SAMPLE)) }, undefined, pick.film);
}

export function PickFields(): ReactNode {
  const pick = useStore((state) => state.pick);
  const isOtherFilm = useStore(({ pick, picture }) => Boolean(pick && picture && !isSameFilm(pick.film, picture.film)));
  const radiance = useStore((state) => state.capture?.radiance);
  const timeline = useStore(currentTimeline);
  if (!pick) return null;

  function nudge(event: KeyboardEvent, name: keyof SamplePlace): void {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) change(name, (name === 'sample' ? (pick?.sample ?? 0) : (pickedPoint()?.[name] ?? 0)) + by);
  }
  return (
    <div className="pick-header">
      <div className="row">
        {FIELDS.map(({ name, caption, label }) => (
          <span key={name} className="row pick-field">
            <span className="muted">{caption}</span>
            <TextField
              label={label}
              className="numbers"
              value={String(pick[name])}
              onCommit={(text) => change(name, parseNumber(text))}
              onKeyDownCapture={(event) => nudge(event, name)}
            />
          </span>
        ))}
      </div>
      {isOtherFilm && (
        <p className="muted numbers">
          Picked in a picture of {pick.film.width} × {pick.film.height} px
        </p>
      )}
      {radiance && timeline && (
        <p className="pick-result numbers">
          <span title="This sample's linear radiance">
            {radiance.every(Number.isFinite) && <Swatch color={radiance} />}{' '}
            <output aria-label="Radiance">{formatValue(radiance)}</output>
          </span>
          <span className="muted">{count(timeline.rays, 'ray')}</span>
        </p>
      )}
    </div>
  );
}

export function Notes(): ReactNode {
  const capture = useStore((state) => state.capture);
  const isStale = useStore((state) => state.viewErrors.length > 0);
  if (!capture) return null;
  const { hints, isCut, agrees, rendered, events } = capture;
  return (
    <ul className="capture-notes" aria-label="Hints">
      {isStale && <Note icon={History}>This ran the last version of the scene that had no errors.</Note>}
      {hints.map(({ kind, event, text }) => (
        <Note key={text} icon={kind === 'fault' || kind === 'assertion' ? TriangleAlert : Lightbulb} event={event}>
          {text}
        </Note>
      ))}
      {isCut && (
        <Note icon={Scissors} event={events.length - 1}>
          The capture is cut after {count(events.length, 'event')}. The sample went on, and its radiance is whole.
        </Note>
      )}
      {!agrees && (
        <Note icon={TriangleAlert}>
          This capture and the rendered sample part: the picture got {formatValue(rendered)}. The debugger’s kernel can
          round differently, and so take another branch.
        </Note>
      )}
    </ul>
  );
}

function Note({ icon: Icon, event, children }: { icon: LucideIcon; event?: number; children: ReactNode }): ReactNode {
  const content = (
    <>
      <Icon className="warning" />
      <span>{children}</span>
    </>
  );
  return (
    <li>
      {event === undefined ? (
        <p>{content}</p>
      ) : (
        <button type="button" title="Go to its event" onClick={() => selectEvent(event)}>
          {content}
        </button>
      )}
    </li>
  );
}

/** What stands where a capture would be. */
export function Waiting(): ReactNode {
  const { isCapturing, failure } = useDebug();
  if (failure) {
    return (
      <p className="empty error" role="alert">
        {failure}
      </p>
    );
  }
  if (isCapturing) return <Empty>Recording the sample. The first one compiles the debugger’s kernel.</Empty>;
  return <Empty>Once there is a picture, click it to read the rays of a pixel.</Empty>;
}
