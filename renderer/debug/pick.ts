import type { SamplePlace } from '../../engine/inspect/capture.ts';
import type { Search } from '../../engine/inspect/probe-memory.ts';
import type { FilmSettings } from '../../engine/tracer/tracer.ts';
import { useStore } from '../app/store.ts';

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
