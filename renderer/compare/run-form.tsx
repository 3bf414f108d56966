import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import type { Schedule } from '../../engine/compiler/lower/context.ts';
import { useStore } from '../app/store.ts';
import { Check } from '../controls/field.tsx';
import { cancelRun, contenders, startRun } from './runs.ts';
import { listVariants, useCompare, variantOf } from './state.ts';

export const SECONDS = [0.5, 1, 2, 5, 10, 30, 60];
const SIZES = ['160 × 90', '320 × 180', '640 × 360', '1280 × 720', '1920 × 1080', '3840 × 2160'];

const { setState } = useCompare;

export function useCanRun(): boolean {
  useStore(useShallow(listVariants));
  return useCompare((state) => !state.progress && contenders(state).length > 1);
}

export function RunForm(): ReactNode {
  const { schedule, seconds, size } = useCompare(
    useShallow(({ schedule, seconds, size }) => ({ schedule, seconds, size })),
  );
  const isPinned = useStore((state) => state.view.pin !== undefined);
  return (
    <div className="run-form">
      <div className="row">
        <select
          aria-label="Schedule"
          title="Fused is one kernel, as the viewport renders. Staged is a kernel for each stage, and times each."
          value={schedule}
          onChange={({ target }) => setState({ schedule: target.value as Schedule })}
        >
          <option value="fused">Fused</option>
          <option value="staged">Staged</option>
        </select>
        <select
          aria-label="Seconds"
          title="How long to time for"
          value={seconds}
          onChange={({ target }) => setState({ seconds: Number(target.value) })}
        >
          {SECONDS.map((each) => (
            <option key={each} value={each}>
              {each} s
            </option>
          ))}
        </select>
        <select
          aria-label="Size"
          title="The size that is timed"
          value={size}
          onChange={({ target }) => setState({ size: target.value })}
        >
          <option value="">{isPinned ? 'As pinned' : 'Auto size'}</option>
          {SIZES.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        <button type="button" className="button primary row" disabled={!useCanRun()} onClick={() => startRun()}>
          <Play /> Run
        </button>
      </div>
      <OtherVariants />
      <RunState />
    </div>
  );
}

function OtherVariants(): ReactNode {
  const sources = useCompare((state) => state.sources);
  const others = useCompare((state) => state.others);
  const names = useStore(useShallow(listVariants)).filter((name) => !sources.map(variantOf).includes(name));
  if (names.length === 0) return null;
  const tick = (name: string, isOn: boolean): void =>
    setState({ others: isOn ? [...others, name] : others.filter((each) => each !== name) });
  return (
    <div className="row other-variants">
      <span className="muted">Also rank</span>
      {names.map((name) => (
        <Check key={name} isOn={others.includes(name)} onChange={(isOn) => tick(name, isOn)}>
          <span className="clip">{name}</span>
        </Check>
      ))}
    </div>
  );
}

function RunState(): ReactNode {
  const progress = useCompare((state) => state.progress);
  const setback = useCompare((state) => state.setback);
  if (progress) {
    return (
      <div className="row run-progress">
        <div className="spacer">
          <p className="clip">{progress.step}…</p>
          <progress aria-label="Run" value={progress.fraction} />
        </div>
        <button type="button" className="button" onClick={cancelRun}>
          Cancel
        </button>
      </div>
    );
  }
  const [reason] = setback?.diagnostics ?? [];
  return (
    setback && (
      <p className={reason ? 'error' : 'muted'} role="alert">
        {setback.message} {reason && formatDiagnostic(reason)}
      </p>
    )
  );
}
