/** Keeps the capture true to the pick and the picture, but only while the debugger is open. */
import { type Capture, isRayEvent } from '../../engine/inspect/capture.ts';
import { engine } from '../app/engine.ts';
import { type State, useStore } from '../app/store.ts';
import { widen } from '../viewport/camera-moves.ts';
import { isSameFilm, nearestPixel, type Pick, pickedPoint, wideningBetween } from './pick.ts';
import { pickInDocument } from './saved-pick.ts';
import { useDebug } from './state.ts';
import { markStep } from './stepping.ts';
import type { Step } from './timeline.ts';

/** A capture holds up the previews, so it waits for a drag or a resize to pause. */
const SETTLE_MS = 150;

const { getState, setState } = useStore;
let timer: ReturnType<typeof setTimeout> | undefined;
let isRunning = false;
/** Counts requests, so that an answer to an older one is known. */
let asked = 0;
let shownPick: Pick | undefined;

/** For a change of the samples that gives no new `picture`, as the light path filter's. */
export function renewCapture(delayMs = 0): void {
  asked++;
  clearTimeout(timer);
  timer = undefined;
  const { workspace, picture } = getState();
  const isCapturing = workspace === 'debug' && picture !== undefined;
  useDebug.setState({ isCapturing, failure: undefined });
  if (isCapturing) timer = setTimeout(startCapture, delayMs);
  else forgetCapture();
}

function startCapture(): void {
  timer = undefined;
  void run();
}

function forgetCapture(): void {
  if (getState().capture) setState({ capture: undefined, step: undefined });
}

async function run(): Promise<void> {
  const state = getState();
  const { pick, picture, scene } = state;
  if (isRunning || !pick || !picture || !scene || !useDebug.getState().isCapturing) return;
  const request = asked;
  const widening = wideningBetween(pick.film, picture.film, state);
  const film = widening === 1 ? pick.film : { ...pick.film, camera: widen(scene.camera, widening) };
  isRunning = true;
  const answer = await (await engine).debugger.capture(pick, film, pick.search).catch((error: Error) => error);
  isRunning = false;
  if (request !== asked) return timer === undefined ? run() : undefined;
  if (answer instanceof Error) {
    useDebug.setState({ isCapturing: false, failure: answer.message });
    return forgetCapture();
  }
  const step = (pick === shownPick && keptStep(answer)) || firstStep(answer);
  shownPick = pick;
  useDebug.setState({ isCapturing: false, collapsed: new Set() });
  setState({ capture: answer, step });
}

/** After an edit the debugger stays where it stood, if that event is still there. */
function keptStep({ events }: Capture): Step | undefined {
  const { capture, step } = getState();
  return step && events[step.event]?.kind === capture?.events[step.event].kind ? step : undefined;
}

function firstStep({ events, match, hints }: Capture): Step | undefined {
  const event = match ?? hints[0]?.event ?? Math.max(events.findIndex(isRayEvent), 0);
  return events[event] && { event, phase: 'enter' };
}

function pickFor(state: State, before: State): Pick | undefined {
  const { file, project, picture, view, workspace } = state;
  const isOtherFile = file?.serial !== before.file?.serial && file?.path !== before.file?.path;
  const pick = isOtherFile ? project && pickInDocument(project.document) : state.pick;
  if (!picture || (pick && isSameFilm(pick.film, picture.film))) return pick;
  const { film } = picture;
  if (!pick || pick.isDefault) {
    if (workspace !== 'debug') return undefined;
    return { ...nearestPixel(film, film.width / 2, film.height / 2), sample: 0, film, isDefault: true };
  }
  // Pinning asks for the pixels of one film, so the pick moves into it.
  const isNewlyPinned = view.pin && before.picture && !isSameFilm(film, before.picture.film);
  const point = isNewlyPinned && pickedPoint({ ...state, pick });
  return point ? { ...nearestPixel(film, point.x, point.y), sample: pick.sample, film } : pick;
}

export function keepCapturing(): void {
  useStore.subscribe((state, before) => {
    if (state.step !== before.step || state.capture !== before.capture) markStep();
    const isOpened = state.workspace === 'debug' && before.workspace !== 'debug';
    const isNewPicture = state.picture !== before.picture;
    if (state.file?.serial !== before.file?.serial) {
      forgetCapture();
      useDebug.setState({ followed: undefined });
    }
    if (isOpened || isNewPicture) {
      const pick = pickFor(state, before);
      if (pick !== state.pick) setState({ pick });
      if (isNewPicture || !state.capture || state.pick !== before.pick) renewCapture(SETTLE_MS);
    } else if (state.pick !== before.pick) renewCapture();
  });
}
