import type { SamplePlace } from '../../engine/inspect/capture.ts';
import type { Search } from '../../engine/inspect/probe-memory.ts';
import type { FilmSettings } from '../../engine/tracer/tracer.ts';
import { type State, useStore } from '../app/store.ts';
import { resolvedDocument } from '../project/document.ts';
import { wideningFor } from '../viewport/camera-moves.ts';

export interface Pick extends SamplePlace {
  /** The picture that it is counted in. It keeps this when the window changes, and so stays the same sample. */
  film: FilmSettings;
  /** What found it. The debugger then stands at the first event that meets this. */
  search?: Search;
  /** The centre, which stands in until the user picks. */
  isDefault?: boolean;
}

/** Opens the debugger on a sample, by default of the pinned or full-size picture. */
export function pickSample(
  { x, y, sample }: SamplePlace,
  search?: Search,
  film = useStore.getState().picture?.film,
): void {
  if (film) useStore.setState({ pick: { x, y, sample, film, search }, workspace: 'debug' });
}

/** Picks the pixel nearest to a place in the picture, and keeps the sample's number unless given another. */
export function pickNear(x: number, y: number, sample = useStore.getState().pick?.sample ?? 0): void {
  const film = useStore.getState().picture?.film;
  if (film) pickSample({ ...nearestPixel(film, x, y), sample });
}

export function nearestPixel({ width, height }: FilmSettings, x: number, y: number): { x: number; y: number } {
  const within = (value: number, side: number): number => Math.max(0, Math.min(Math.floor(value), side - 1));
  return { x: within(x, width), y: within(y, height) };
}

export const isSameFilm = (a: FilmSettings, b: FilmSettings): boolean =>
  a.width === b.width && a.height === b.height && a.seed === b.seed;

/** How much more of the scene's own shot one film shows than another. Only a pinned film has a seed. */
export function wideningBetween(film: FilmSettings, other: FilmSettings, state: State): number {
  const shot = state.view.camera ? undefined : resolvedDocument(state).render?.size;
  const of = ({ width, height, seed }: FilmSettings): number =>
    seed === undefined ? wideningFor(shot, width / height) : 1;
  return of(film) / of(other);
}

/** Where the centre of the picked pixel lies in the present picture, in its pixels. */
export function pickedPoint(state: State = useStore.getState()): { x: number; y: number } | undefined {
  if (!state.pick || !state.picture) return undefined;
  const [{ x, y, film }, now] = [state.pick, state.picture.film];
  const scale = (wideningBetween(film, now, state) * now.height) / film.height;
  return {
    x: now.width / 2 + scale * (x + 0.5 - film.width / 2),
    y: now.height / 2 + scale * (y + 0.5 - film.height / 2),
  };
}
