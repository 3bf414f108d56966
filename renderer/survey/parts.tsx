import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { clearSurvey, setSamples } from './actions.ts';
import { type SurveyTool, useSurvey } from './state.ts';

const SAMPLE_COUNTS = [1, 4, 16, 64, 256];

export function Samples({ tool }: { tool: SurveyTool }): ReactNode {
  const samples = useSurvey((state) => state.samples[tool]);
  return (
    <select
      aria-label="Samples to survey"
      title="Samples of each pixel to survey"
      value={samples}
      onChange={({ target }) => setSamples(tool, Number(target.value))}
    >
      {SAMPLE_COUNTS.map((each) => (
        <option key={each} value={each}>
          {count(each, 'sample')}
        </option>
      ))}
    </select>
  );
}

/** The survey under way, or why the last failed. */
export function Progress(): ReactNode {
  const isRunning = useSurvey((state) => state.isRunning);
  const error = useSurvey((state) => state.error);
  const fraction = useStore((state) => state.surveyProgress);
  if (error) {
    return (
      <p className="error" role="alert">
        {error}
      </p>
    );
  }
  return (
    isRunning && (
      <div className="row survey-progress">
        <span className="muted numbers">
          {fraction === undefined ? 'Preparing…' : `${Math.floor(100 * fraction)}%`}
        </span>
        <progress aria-label="Surveying" className="spacer" value={fraction} />
        <button type="button" className="button" onClick={clearSurvey}>
          Cancel
        </button>
      </div>
    )
  );
}

interface ToggleProps {
  children: ReactNode;
  title?: string;
  isOn: boolean;
  onClick(): void;
}

export function Toggle({ isOn, ...rest }: ToggleProps): ReactNode {
  return <button type="button" className="button" aria-pressed={isOn} {...rest} />;
}
