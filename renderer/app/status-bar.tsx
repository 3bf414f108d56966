import { CircleX, Cpu, Gpu, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { bytes, count, decimal, duration, rate } from '../controls/format.ts';
import { useProblems } from '../problems/problem-list.ts';
import { DESK_COMMANDS } from '../settings/commands.ts';
import type { FrameStatus } from '../worker/frame-loop.ts';
import { showPanel, useSampleLimit, useStore } from './store.ts';

const PHASES: Record<FrameStatus['phase'], string> = {
  updating: 'Updating',
  preview: 'Preview',
  refining: 'Refining',
  done: 'Done',
  paused: 'Paused',
  halted: 'Stopped by a fault',
};

export function StatusBar(): ReactNode {
  const { adapter, timer, fatal, trees, status, loading, warnings } = useStore();
  const sampleLimit = useSampleLimit();
  const errorCount = useProblems((problems) => problems.filter(({ kind }) => kind !== 'Warning').length);
  return (
    <footer className="status-bar numbers">
      <button
        type="button"
        className="row"
        title="The WebGPU adapter in use. Click to choose another"
        onClick={DESK_COMMANDS.settings}
      >
        {adapter?.isSoftware ? <Cpu /> : <Gpu />}
        {adapter?.name ?? (fatal ? 'No adapter' : 'Starting…')}
        {adapter?.isSoftware && <span className="badge warning">Software</span>}
      </button>
      {timer && (
        <span className="clip" title="What timings are read from, and the step that it moves in">
          Timer: {timer.source === 'gpu' ? 'GPU timestamps' : 'wall clock'}, {duration(timer.resolutionNs)} steps
        </span>
      )}
      {trees && (
        <span
          className="clip"
          title={`${count(trees.merged)} merged and ${count(trees.instanced)} instanced, last updated in ${count(Math.round(trees.buildMs))} ms`}
        >
          Tree: {count(trees.triangles, 'triangle')}, {bytes(trees.bytes)}
        </span>
      )}
      {errorCount > 0 && (
        <button type="button" className="row error" onClick={() => showPanel('problems')}>
          <CircleX /> {count(errorCount, 'error')}
        </button>
      )}
      {warnings.length > 0 && (
        <button type="button" className="row warning" onClick={() => showPanel('problems')}>
          <TriangleAlert /> {count(warnings.length, 'warning')}
        </button>
      )}
      <span className="spacer" />
      {status && (
        <>
          <span>
            {status.width} × {status.height} px
          </span>
          {status.raysPerSecond > 0 && <span>{rate(status.raysPerSecond)}</span>}
          <span>{decimal(status.seconds, 1)} s</span>
          <span className="row">
            <progress aria-label="Samples" value={status.samples} max={sampleLimit} />
            {count(status.samples)} / {count(sampleLimit, 'sample')}
          </span>
          <span className="phase">{loading ? 'Loading' : PHASES[status.phase]}</span>
        </>
      )}
    </footer>
  );
}
