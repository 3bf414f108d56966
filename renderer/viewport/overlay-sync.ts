/** Keeps the worker told what to draw over the picture, and the page told where things stand. */
import { transfer } from 'comlink';
import { shallow } from 'zustand/shallow';
import { engine, onSession } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import type { Overlays } from '../worker/screen.ts';
import { pixelDensity } from './canvas.ts';
import { pictureBox } from './picture-box.ts';
import { useViewport, viewKind } from './state.ts';

const NOTHING: readonly string[] = [];

/** Where the worker's overlay canvas goes. Undefined outside the Scene workspace. */
let holder: HTMLElement | undefined;
let sent: readonly unknown[] = [];
let asked: readonly unknown[] = [];
let isAsking = false;

function wantedOverlays(): Overlays {
  const [state, { layer, showsOverlays, showsGrid }] = [useStore.getState(), useViewport.getState()];
  const { width, height } = pictureBox();
  const hasGrid = showsOverlays && showsGrid[viewKind(state)];
  return {
    layer,
    hasGrid,
    selection: showsOverlays ? state.selection : NOTHING,
    width,
    height,
    density: pixelDensity(),
  };
}

async function sendOverlays(): Promise<void> {
  const session = await engine;
  const overlays = holder && wantedOverlays();
  const values = Object.values(overlays ?? {});
  if (shallow(values, sent)) return;
  sent = values;
  await session.screen.setOverlays(overlays);
}

function pieceInputs(): unknown[] {
  const { file, project, selection, view, hasPicture, missing } = useStore.getState();
  return [file, project?.document, selection, view.time, view.variant, hasPicture, missing?.length];
}

/** A drag moves its own pieces, and an answer from before it would put them back. */
async function askForPieces(): Promise<void> {
  const session = await engine;
  const inputs = pieceInputs();
  if (!holder || isAsking || useViewport.getState().isDragging || shallow(inputs, asked)) return;
  const { pieces: before } = useViewport.getState();
  const { project, selection } = useStore.getState();
  isAsking = true;
  const pieces = await session.queries.pieces(selection).finally(() => {
    isAsking = false;
  });
  const now = useViewport.getState();
  if (!now.isDragging && now.pieces === before) {
    asked = inputs;
    useViewport.setState({ pieces, piecesOf: { document: project?.document, selection } });
  }
  keepUp();
}

/** They fail only with the device, whose successor is told afresh. */
function keepUp(): void {
  for (const task of [sendOverlays, askForPieces]) task().catch(() => {});
}

/** A canvas can be handed to one device only, so each session gets a new one. */
async function attachCanvas(): Promise<void> {
  const session = await engine;
  const overlay = holder && document.createElement('canvas');
  holder?.replaceChildren(overlay as HTMLCanvasElement);
  const offscreen = overlay?.transferControlToOffscreen();
  sent = [undefined];
  asked = [];
  await session.screen.attach(offscreen && transfer(offscreen, [offscreen]));
  keepUp();
}

/** A ref for the element that holds the overlay's canvas. */
export function drawOverlaysIn(element: HTMLDivElement): () => void {
  holder = element;
  void attachCanvas();
  return () => {
    if (holder === element) holder = undefined;
    keepUp();
  };
}

export function keepOverlaysInStep(): void {
  onSession(attachCanvas);
  // After the edit has gone to the worker, which happens in a microtask.
  const soon = (): void => void setTimeout(keepUp);
  useStore.subscribe(soon);
  useViewport.subscribe(soon);
}
