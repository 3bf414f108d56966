import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import type { CommandId } from '../../preload/menus.ts';
import { runCommand } from '../app/commands.ts';
import { changeView, showPanel, useStore } from '../app/store.ts';
import { listenForGestures, type MoveCamera, moveByKey } from '../viewport/gestures.ts';
import { Failure, Loading } from '../viewport/viewport.tsx';
import { DifferenceLegend, DifferenceView } from './difference.tsx';
import { PictureCheck } from './picture-check.tsx';
import { PictureTools } from './picture-tools.tsx';
import { openPair, openRayTrees, resizePair } from './sides.ts';
import { nameOf, SIDES, useCompare } from './state.ts';
import './pictures.css';

/** Every view has the same film, so that changing view keeps its samples. Two wider ones would be tiny side by side. */
const MAX_ASPECT = 16 / 9;
const KEYS: Record<string, CommandId> = { a: 'frame-all', c: 'scene-camera', ' ': 'toggle-pause' };

/** The pictures stand still while they are pinned or being timed. */
const moveCamera: MoveCamera = (move) => {
  const { view } = useStore.getState();
  const { camera, progress } = useCompare.getState();
  const from = view.camera ?? camera;
  if (from && !view.pin && !progress) changeView({ camera: move(from) });
};

function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey) return;
  const command = KEYS[event.key.toLowerCase()];
  if (command) runCommand(command);
  if (command || moveByKey(event, moveCamera)) event.preventDefault();
}

/** The picture is as large as fits, in the middle of its frame. */
function onClick({ currentTarget, offsetX, offsetY }: PointerEvent): void {
  const { film } = useCompare.getState();
  if (!film) return;
  const { clientWidth, clientHeight } = currentTarget as HTMLElement;
  const scale = Math.min(clientWidth / film.width, clientHeight / film.height);
  const x = Math.floor((offsetX - clientWidth / 2) / scale + film.width / 2);
  const y = Math.floor((offsetY - clientHeight / 2) / scale + film.height / 2);
  if (x >= 0 && x < film.width && y >= 0 && y < film.height) void openRayTrees(x, y);
}

const listen = (frame: HTMLDivElement): (() => void) => listenForGestures(frame, moveCamera, { onClick });

/** Hands the frames' canvases to the worker for as long as they are on the page. */
function drawIn(holder: HTMLDivElement): () => void {
  const frames = [...holder.querySelectorAll<HTMLElement>('.compare-frame')].slice(0, SIDES.length);
  const canvases = frames.map((frame) => frame.appendChild(document.createElement('canvas')));
  const close = openPair(canvases);
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const density = useStore.getState().adapter?.isSoftware ? 1 : devicePixelRatio;
    const fitted = [Math.min(contentRect.width, MAX_ASPECT * contentRect.height), contentRect.height];
    const [width, height] = fitted.map((side) => Math.round(side * density));
    if (width > 0 && height > 0) resizePair({ width, height });
  });
  observer.observe(holder);
  return () => {
    observer.disconnect();
    close();
    for (const canvas of canvases) canvas.remove();
  };
}

export function Pictures(): ReactNode {
  const mode = useCompare((state) => (state.sources.length < 2 ? 'side' : state.mode));
  const wipe = useCompare((state) => state.wipe);
  const isTiming = useCompare((state) => state.progress !== undefined);
  const isCompiling = useCompare(
    ({ film, errors, mismatch, sources }) => !film && !mismatch && sources.length > 1 && errors.flat().length === 0,
  );
  const isPinned = useStore((state) => state.view.pin !== undefined);
  const fatal = useStore((state) => state.fatal);
  const hasCommandError = useStore((state) => state.errors.length > 0);
  const [holder, setHolder] = useState<HTMLDivElement | null>(null);
  useEffect(() => (holder ? drawIn(holder) : undefined), [holder]);
  return (
    <div className={`panel column pictures ${isPinned ? 'pinned' : ''}`}>
      <PictureTools />
      <div ref={setHolder} className={`compare-stage ${mode}`} style={{ '--wipe': `${100 * wipe}%` } as CSSProperties}>
        {SIDES.map((letter, side) => (
          <SideView key={letter} side={side} />
        ))}
        {mode === 'difference' && (
          <div className="compare-side">
            <Frame label="Difference">
              <DifferenceView />
            </Frame>
            <DifferenceLegend />
          </div>
        )}
        {mode === 'wipe' && (
          <input
            type="range"
            className="wipe-handle"
            aria-label="Wipe"
            {...{ min: 0, max: 1, step: 0.005, value: wipe }}
            onChange={({ target }) => useCompare.setState({ wipe: target.valueAsNumber })}
          />
        )}
        {fatal && (
          <p className="viewport-absence" role="alert">
            {fatal}
          </p>
        )}
        <div className="viewport-notices">
          {isTiming && <span className="picture-label">Paused while timing</span>}
          {isCompiling && <span className="picture-label">Compiling both sides…</span>}
          {hasCommandError && <Failure />}
          <Loading />
        </div>
      </div>
      <PictureCheck />
    </div>
  );
}

function Frame({ label, children }: { label: string; children?: ReactNode }): ReactNode {
  return (
    <div
      ref={listen}
      className="compare-frame"
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: its keys move the camera
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {children}
      <PixelMark />
    </div>
  );
}

/** Rings the pixel whose ray trees are open. It is fitted to the frame as the picture is. */
function PixelMark(): ReactNode {
  const parting = useCompare((state) => state.parting);
  const film = useCompare((state) => state.film);
  if (!parting || !film) return null;
  const ring = { cx: parting.x + 0.5, cy: parting.y + 0.5, r: Math.max(1, film.width / 70) };
  return (
    <svg viewBox={`0 0 ${film.width} ${film.height}`} aria-hidden>
      <circle {...ring} />
      <circle {...ring} />
    </svg>
  );
}

function SideView({ side }: { side: number }): ReactNode {
  const source = useCompare((state) => state.sources.at(side));
  const error = useCompare((state) => state.errors.at(side)?.at(0));
  const hasScene = useStore((state) => state.project !== undefined);
  return (
    <div className="compare-side">
      <Frame label={`Picture ${SIDES[side]}`} />
      {error && (
        <div className="viewport-absence">
          <p className="error" role="alert">
            {formatDiagnostic(error)}
          </p>
          {error.file && (
            <button type="button" className="button" onClick={() => showPanel('problems')}>
              Show problems
            </button>
          )}
        </div>
      )}
      {source && (
        <span className="picture-label clip">
          <b>{SIDES[side]}</b> {nameOf(source) !== SIDES[side] && nameOf(source)}
        </span>
      )}
      {!source && hasScene && (
        <div className="viewport-absence">
          <p>This scene has no second variant. Fork it and change the copy, or choose an image file for B above.</p>
          <button type="button" className="button primary" onClick={() => runCommand('fork-variant')}>
            Fork the scene
          </button>
        </div>
      )}
    </div>
  );
}
