import type { ReactNode } from 'react';
import { count, rough } from '../controls/format.ts';
import { endRender } from './job.ts';
import { useRender } from './state.ts';

export function span(seconds: number): string {
  if (seconds < 90) return `${seconds < 10 ? Number(seconds.toPrecision(2)) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${rough(seconds / 3600)} h`;
}

export function JobProgress(): ReactNode {
  const { progress, frames, isEnding } = useRender((state) => state.job) ?? {};
  const { step = 'Building trees and compiling', fraction, frame, samples, secondsLeft } = progress ?? {};
  const details = [
    frames && frame !== undefined && `frame ${frame}`,
    samples !== undefined && count(samples, 'sample'),
    secondsLeft !== undefined && `about ${span(Math.ceil(secondsLeft))} left`,
  ];
  return (
    <div className="row render-foot">
      <span role="status">{step}</span>
      <progress className="spacer" aria-label="Render progress" value={fraction || undefined} />
      <span className="muted numbers clip render-details">{details.filter(Boolean).join(' · ')}</span>
      {!frames && (
        <button
          type="button"
          className="button"
          title="Keep the samples so far"
          disabled={isEnding || step !== 'Rendering'}
          onClick={() => endRender('finishNow')}
        >
          Finish now
        </button>
      )}
      <button type="button" className="button" onClick={() => endRender('cancel')}>
        Cancel
      </button>
    </div>
  );
}
