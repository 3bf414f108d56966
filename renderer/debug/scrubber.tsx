import { CornerLeftUp, CornerRightUp, type LucideIcon, RedoDot, StepBack, StepForward, UndoDot } from 'lucide-react';
import { memo, type ReactNode, useEffect } from 'react';
import { groupBy } from '../../engine/scene/records.ts';
import { useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { historyOf } from './fields.ts';
import { currentTimeline, useDebug } from './state.ts';
import { MOVES, selectEvent, stepByKey, takeStep } from './stepping.ts';
import { type EventNode, type Step, stepFrom, stopOf, type Timeline } from './timeline.ts';
import { describeStep, KINDS } from './wording.ts';
import './scrubber.css';

/** In the order of `MOVES`. */
const ICONS: readonly LucideIcon[] = [CornerLeftUp, UndoDot, StepBack, StepForward, RedoDot, CornerRightUp];
/** Beyond this many stops, gaps between bars would hide the bars. */
const MAX_SPACED_STOPS = 300;

export function Scrubber(): ReactNode {
  const timeline = useStore(currentTimeline);
  const step = useStore((state) => state.step);
  useEffect(() => {
    window.addEventListener('keydown', stepByKey);
    return () => window.removeEventListener('keydown', stepByKey);
  }, []);
  return (
    <section className="row scrubber" aria-label="Event scrubber">
      <div className="row scrubber-buttons">
        {MOVES.map((move, i) => (
          <IconButton
            key={move.label}
            icon={ICONS[i]}
            label={move.label}
            shortcut={move.shortcut}
            aria-disabled={!(timeline && step && stepFrom(timeline, step, move.stride, move.isBackwards))}
            onClick={() => takeStep(move)}
          />
        ))}
      </div>
      {timeline && step ? <Track timeline={timeline} step={step} /> : <div className="scrubber-track" />}
    </section>
  );
}

function Track({ timeline, step }: { timeline: Timeline; step: Step }): ReactNode {
  const { stops, events } = timeline;
  const at = stopOf(timeline, step);
  const words = describeStep(timeline, step);
  const share = 100 / stops.length;
  return (
    <>
      <div className="scrubber-track">
        <Bars timeline={timeline} />
        <div className="scrubber-cursor" style={{ left: `${at * share}%`, width: `${share}%` }} />
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={words}
          max={stops.length - 1}
          value={at}
          // Its ends are the middles of the first and the last stop.
          style={{ left: `${share / 2}%`, width: `${100 - share}%` }}
          onChange={({ target }) => selectEvent(stops[target.valueAsNumber].event, stops[target.valueAsNumber].phase)}
        />
      </div>
      <output className="scrubber-readout" aria-label="Current step">
        <span className="clip">{words}</span>{' '}
        <small className="muted numbers">
          Event {count(step.event + 1)} of {count(events.length)}
        </small>
      </output>
    </>
  );
}

/** A flame chart: time runs to the right and calls go down. One path for each colour keeps a long capture cheap. */
const Bars = memo(function Bars({ timeline }: { timeline: Timeline }): ReactNode {
  const { events, nodes, stops, levels } = timeline;
  const followed = useDebug((state) => state.followed);
  const gap = stops.length > MAX_SPACED_STOPS ? 0 : stops.length / 1200;
  const rows = Math.max(levels, 4);
  const bar = ({ start, end, level }: EventNode): string =>
    `M${start + gap} ${level}H${end + 1 - gap}v.85H${start + gap}z`;
  const bars = [...groupBy([...events.keys()], (index) => KINDS[events[index].kind].tone)].map(([tone, group]) => (
    <path key={tone} className={tone} d={group.map((index) => bar(nodes[index])).join('')} />
  ));
  const changes = followed ? historyOf(timeline, followed).filter(({ phase }) => phase === 'leave') : [];
  return (
    <svg viewBox={`0 0 ${stops.length} ${rows}`} preserveAspectRatio="none" aria-hidden="true">
      {bars}
      <path className="changes" d={changes.map((moment) => `M${stopOf(timeline, moment) + 0.5} ${rows}h0`).join('')} />
    </svg>
  );
});
