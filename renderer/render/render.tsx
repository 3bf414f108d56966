import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import type { Size } from '../../engine/tracer/film.ts';
import { fitScale, listenForFraming, showActualSize } from './framing.ts';
import { actionOf, KEY_HELP } from './keys.ts';
import { PrintView, usePrint } from './print.tsx';
import { JobProgress } from './progress.tsx';
import { RegionMark } from './region.tsx';
import { ShotList } from './shot-list.tsx';
import { LIVE, useRender } from './state.ts';
import { RenderTools } from './tools.tsx';
import { Waiting } from './waiting.tsx';
import './render.css';

function useName(id?: number): string {
  return useRender(({ shots }) => (id === LIVE ? 'Viewport' : (shots.find((shot) => shot.id === id)?.name ?? '')));
}

function useSize(element: HTMLElement | null): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Renders and snapshots, beside the viewport's own picture. */
export function RenderPanel(): ReactNode {
  const [stage, setStage] = useState<HTMLDivElement | null>(null);
  const size = useSize(stage);
  const isRendering = useRender((state) => state.job !== undefined);
  const preview = useRender((state) => state.job?.preview);
  const shownId = useRender((state) => state.shown);
  const referenceId = useRender(({ reference, shown, job }) => (reference === shown || job ? undefined : reference));
  const [wipe, zoom] = [useRender((state) => state.wipe), useRender((state) => state.framing.zoom)];
  // A panel behind another tab has no size, and must not keep reading the viewport.
  const isVisible = size.width > 0;
  const [picture, reference] = [
    usePrint(isVisible ? shownId : undefined),
    usePrint(isVisible ? referenceId : undefined),
  ];
  const [shownName, referenceName] = [useName(shownId), useName(referenceId)];
  const [isShiftHeld, setShiftHeld] = useState(false);
  const [listsKeys, setListsKeys] = useState(false);
  useEffect(() => (stage ? listenForFraming(stage) : undefined), [stage]);

  const shown = preview ?? picture;
  const own = {
    showActualSize: () => shown && showActualSize(shown.size, size),
    listKeys: () => setListsKeys(!listsKeys),
  };
  function onKey(event: KeyboardEvent): void {
    setShiftHeld(event.shiftKey);
    if (event.key === 'Escape') {
      setListsKeys(false);
      useRender.setState({ isDrawingRegion: false });
    }
    const isForControl = (event.target as HTMLElement).matches('select, input') && !/^[ef?]$/i.test(event.key);
    const action = event.type === 'keydown' && !isForControl && actionOf(event, own);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys belong to whatever in the panel has the focus
    <div className="panel column render-panel" onKeyDown={onKey} onKeyUp={onKey} onBlur={() => setShiftHeld(false)}>
      <RenderTools scale={shown && zoom * fitScale(shown.size, size) * devicePixelRatio} {...own} />
      <div className="render-stage" style={{ '--wipe': `${isShiftHeld ? 100 : 100 * wipe}%` } as CSSProperties}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: its keys pick, pan and zoom the picture */}
        <div ref={setStage} className="render-frame" role="application" aria-label="Rendered picture" tabIndex={0}>
          {shown && <PrintView print={shown} stage={size} />}
          {reference && (
            <div className="render-reference">
              <PrintView print={reference} stage={size} />
            </div>
          )}
        </div>
        {shown && <RegionMark picture={shown.size} stage={size} />}
        {reference && (
          <input
            type="range"
            className="render-wipe"
            aria-label="Wipe"
            {...{ min: 0, max: 1, step: 0.005, value: wipe }}
            onChange={({ target }) => useRender.setState({ wipe: target.valueAsNumber })}
          />
        )}
        <div className="row render-labels">
          {reference && <span className="picture-label">{referenceName}</span>}
          <span className="spacer" />
          {!isRendering && !(reference && isShiftHeld) && <span className="picture-label">{shownName}</span>}
        </div>
        {listsKeys && <KeyList />}
        {!shown && <p className="render-absence muted">The picture appears here with its first sample.</p>}
        <Waiting />
        <Messages />
      </div>
      {isRendering ? <JobProgress /> : <ShotList />}
    </div>
  );
}

function KeyList(): ReactNode {
  return (
    <dl className="render-keys raised" aria-label="Keys">
      {KEY_HELP.map(([keys, meaning]) => (
        <div key={keys} className="fact">
          <dt>{keys}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

function Messages(): ReactNode {
  const [error, notice] = [useRender((state) => state.errors.at(0)), useRender((state) => state.notice)];
  if (!error && !notice) return null;
  return (
    <div className="row render-message raised">
      <div className="spacer">
        {error && (
          <p className="error" role="alert">
            {formatDiagnostic(error)}
          </p>
        )}
        {notice && <p role="status">{notice}</p>}
      </div>
      <button type="button" className="button" onClick={() => useRender.setState({ errors: [], notice: undefined })}>
        Dismiss
      </button>
    </div>
  );
}
