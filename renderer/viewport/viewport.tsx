import { CircleX, Code, History, MonitorX, Pin, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import type { CommandId } from '../../preload/menus.ts';
import { runCommand } from '../app/commands.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { fileName } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { InspectFault } from '../debug/inspect-fault.tsx';
import { openSource } from '../editor/tabs.ts';
import { PickOverlay } from '../pixel/pick-overlay.tsx';
import { useProblems } from '../problems/problem-list.ts';
import { FilterMark, SurveyOverlay } from '../survey/overlay.tsx';
import { canvas } from './canvas.ts';
import { navigateByKey } from './navigation.ts';
import { pickByKey } from './picking.ts';
import './viewport.css';

const KEYS: Record<string, CommandId> = {
  f: 'frame-selection',
  a: 'frame-all',
  c: 'scene-camera',
  ' ': 'toggle-pause',
};

canvas.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey) return;
  const command = KEYS[event.key.toLowerCase()];
  if (command) runCommand(command);
  if (command || pickByKey(event) || navigateByKey(event)) event.preventDefault();
});

new ResizeObserver(async () => {
  const session = await engine;
  // A software adapter has no pixels to spare for a dense display.
  const density = useStore.getState().adapter?.isSoftware ? 1 : devicePixelRatio;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density));
  if (width > 0 && height > 0) await session.resize({ width, height });
}).observe(canvas);

function adoptCanvas(holder: HTMLElement | null): void {
  holder?.append(canvas);
}

export function Viewport(): ReactNode {
  const pin = useStore((state) => state.view.pin);
  const isDebugging = useStore((state) => state.workspace === 'debug');
  const isStale = useStore((state) => state.hasPicture && state.viewErrors.length > 0);
  return (
    <div className={pin ? 'viewport pinned' : 'viewport'}>
      <div ref={adoptCanvas} />
      <SurveyOverlay />
      {isDebugging && <PickOverlay />}
      <div className={`viewport-marks row ${isStale ? 'stale' : ''}`}>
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
        <FilterMark />
      </div>
      <Absence />
      <div className="viewport-notices">
        <Failure />
        <Loading />
      </div>
    </div>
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
