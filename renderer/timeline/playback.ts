import { DEFAULT_FRAME_RATE } from '../../engine/render/frames.ts';
import { changeView, type State, useStore } from '../app/store.ts';
import { resolvedDocument } from '../project/index.ts';

/** What the timeline of a scene offers before anything in it moves. */
const FIRST_SECONDS = 4;

export const lengthOf = (state: State): number =>
  resolvedDocument(state).duration || state.scene?.duration || FIRST_SECONDS;

export const frameRateOf = (state: State): number => resolvedDocument(state).render?.frameRate ?? DEFAULT_FRAME_RATE;

/** The time of the nearest frame on the timeline. */
export function onFrame(time: number): number {
  const [rate, length] = [frameRateOf(useStore.getState()), lengthOf(useStore.getState())];
  return Math.max(0, Math.min(length, Math.round(time * rate) / rate));
}

let request = 0;

/** Loops in real time, skipping what the tracer cannot keep up with. It runs on while the panel is hidden. */
export function play(): void {
  const origin = performance.now() - useStore.getState().view.time * 1000;
  function tick(): void {
    const state = useStore.getState();
    if (!state.isPlaying) return;
    const time = onFrame(((performance.now() - origin) / 1000) % lengthOf(state));
    if (time !== state.view.time) changeView({ time });
    request = requestAnimationFrame(tick);
  }
  useStore.setState({ isPlaying: true });
  tick();
}

export function pause(): void {
  cancelAnimationFrame(request);
  useStore.setState({ isPlaying: false });
}

export const togglePlaying = (): void => (useStore.getState().isPlaying ? pause() : play());

export function goTo(time: number): void {
  pause();
  changeView({ time });
}
