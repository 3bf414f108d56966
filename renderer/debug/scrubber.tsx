import { CornerLeftUp, CornerRightUp, type LucideIcon, RedoDot, StepBack, StepForward, UndoDot } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { FlameChart } from './flame-chart.tsx';
import { currentTimeline } from './state.ts';
import { MOVES, selectEvent, stepByKey, takeStep } from './stepping.ts';
import { type Step, stepFrom, stopOf, type Timeline } from './timeline.ts';
import { describeStep } from './wording.ts';
import './scrubber.css';

/** In the order of `MOVES`. */
const ICONS: readonly LucideIcon[] = [CornerLeftUp, UndoDot, StepBack, StepForward, RedoDot, CornerRightUp];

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
        <FlameChart timeline={timeline} />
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
