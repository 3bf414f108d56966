import { CircleX, Code, History, MonitorX, Pause, Pin, Sparkles, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import { engine, onSession } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { AuthoringNotices } from '../authoring/notices.tsx';
import { count, fileName } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { InspectFault } from '../debug/inspect-fault.tsx';
import { openSource } from '../editor/tabs.ts';
import { PickOverlay } from '../pixel/pick-overlay.tsx';
import { useProblems } from '../problems/problem-list.ts';
import { FilterMark, SurveyOverlay } from '../survey/overlay.tsx';
import { canvas, pictureHolder, pixelDensity } from './canvas.ts';
import { keepOverlaysInStep } from './overlay-sync.ts';
import { SceneOverlay } from './scene-overlay.tsx';
import { useViewport } from './state.ts';
import './input.ts';
import './viewport.css';

async function resize(): Promise<void> {
  const session = await engine;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (width === 0 || height === 0) return;
  useViewport.setState({ size: { width, height } });
  await session.resize({ width: Math.round(width * pixelDensity()), height: Math.round(height * pixelDensity()) });
}

new ResizeObserver(resize).observe(canvas);
// Modules that import each other may not all have run yet.
queueMicrotask(() => {
  onSession(resize);
  keepOverlaysInStep();
});

function adoptCanvas(holder: HTMLElement | null): void {
  holder?.append(pictureHolder, canvas);
}

export function Viewport(): ReactNode {
  const pin = useStore((state) => state.view.pin);
  const isDebugging = useStore((state) => state.workspace === 'debug');
  const isInScene = useStore((state) => state.workspace === 'scene' && state.hasPicture);
  const tool = useViewport((state) => state.tool);
  const isPaused = useStore((state) => state.isPaused);
  const isStale = useStore((state) => state.hasPicture && state.viewErrors.length > 0);
  return (
    <div className={pin ? 'viewport pinned' : 'viewport'} data-tool={isInScene ? tool : undefined}>
      <div ref={adoptCanvas} />
      <SurveyOverlay />
      {isDebugging && <PickOverlay />}
      <div className={`viewport-marks row ${isStale ? 'stale' : ''}`}>
        {isInScene && <SceneOverlay />}
        {isStale && (
          <span className="row warning">
            <History /> Stale picture
          </span>
        )}
        {pin && (
          <span className="row numbers">
            <Pin /> Pinned: camera, {pin.width} × {pin.height} px, seed {pin.seed}
          </span>
        )}
        {isPaused && (
          <span className="row">
            <Pause /> Refining is paused
          </span>
        )}
        <DenoiseMark />
        <FilterMark />
      </div>
      <Absence />
      <div className="viewport-notices">
        <AuthoringNotices />
        <Failure />
        <Loading />
      </div>
    </div>
  );
}

function DenoiseMark(): ReactNode {
  const denoising = useStore((state) => state.denoising);
  if (!denoising) return null;
  const { error, isBusy, samples } = denoising;
  if (error) return <span className="row warning">Not denoised: {error}</span>;
  return (
    <span className="row numbers">
      <Sparkles /> {isBusy || !samples ? 'Denoising…' : `Denoised at ${count(samples, 'sample')}`}
    </span>
  );
}

/** What stands where the picture would be. */
function Absence(): ReactNode {
  const fatal = useStore((state) => state.fatal);
  const isEmpty = useStore((state) => Boolean(state.adapter && !state.file && !state.loading));
  const isUncompiled = useStore((state) => state.file !== undefined && !state.hasPicture);
  if (fatal) {
    return (
      <div className="viewport-absence" role="alert">
        <MonitorX />
        <p>{fatal}</p>
      </div>
    );
  }
  if (isUncompiled) return <p className="viewport-absence">The picture appears once the pipeline compiles.</p>;
  return isEmpty && <p className="viewport-absence">Drop a glTF model or a scene here, or choose an example.</p>;
}

export function Failure(): ReactNode {
  const commandError = useStore((state) => state.errors[0]);
  const staleCause = useStore((state) => state.viewErrors[0]);
  const fault = useStore((state) => state.faults[0]);
  const error = commandError ?? staleCause ?? fault;
  const isInSource = useProblems((problems) => problems.some((each) => each.isInSource && each.file === error?.file));
  if (!error) return null;
  const { file, line, column } = error;
  return (
    <div className="notice raised" role="alert">
      <CircleX className="error" />
      <p>{formatDiagnostic(error)}</p>
      {error === staleCause && isInSource && file && (
        <IconButton icon={Code} label="Go to the error" onClick={() => openSource({ file, line, column })} />
      )}
      {error === fault && <InspectFault place={fault.sample} />}
      {commandError && <IconButton icon={X} label="Dismiss" onClick={() => useStore.setState({ errors: [] })} />}
    </div>
  );
}

export function Loading(): ReactNode {
  const loading = useStore((state) => state.loading);
  if (!loading) return null;
  return (
    <div className="notice loading raised" role="status">
      <div>
        <p className="clip">
          {fileName(loading.path)} <span className="muted">{loading.step}…</span>
        </p>
        <progress aria-label="Opening" value={loading.fraction} />
      </div>
      <button type="button" className="button" onClick={async () => (await engine).cancel()}>
        Cancel
      </button>
    </div>
  );
}
