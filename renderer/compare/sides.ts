/** Keeps the two sides in step with the scene's variants, and the worker in step with the sides. */
import { proxy, type Remote, transfer } from 'comlink';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { engine } from '../app/engine.ts';
import { type State, showError, showPanel, useStore } from '../app/store.ts';
import { currentVariant } from '../project/index.ts';
import type { Source } from '../worker/comparison/messages.ts';
import type { Comparer } from '../worker/comparison.ts';
import type { Size } from '../worker/frame-loop.ts';
import { BLANK, listVariants, useCompare, variantOf } from './state.ts';

/** Calls reach the worker in the order they were made. */
export const withComparer = <T>(use: (comparer: Remote<Comparer>) => Promise<T>): Promise<T> =>
  engine.then((session) => use(session.comparer));

const tell = (use: (comparer: Remote<Comparer>) => Promise<unknown>): void => void withComparer(use).catch(showError);

/** Gives the worker these canvases to draw on. Returns what ends that, and frees the GPU of both sides. */
export function openPair(canvases: HTMLCanvasElement[]): () => void {
  const offscreen = canvases.map((canvas) => canvas.transferControlToOffscreen());
  let isOpen = true;
  const receive: Parameters<Comparer['open']>[1] = (update) => void (isOpen && useCompare.setState(update));
  const { sources, mode } = useCompare.getState();
  tell((comparer) => comparer.open(transfer(offscreen, offscreen), proxy(receive)));
  tell((comparer) => comparer.showMap(mode === 'difference'));
  tell((comparer) => comparer.choose(sources));
  return () => {
    isOpen = false;
    useCompare.setState({ errors: [], film: undefined, measurement: undefined, map: undefined, isRunWanted: false });
    tell((comparer) => comparer.close());
  };
}

export const resizePair = (size: Size): void => tell((comparer) => comparer.resize(size));

export async function openRayTrees(x: number, y: number): Promise<void> {
  const asked = { x, y };
  useCompare.setState({ parting: asked });
  showPanel('parting');
  const answer = await withComparer((comparer) => comparer.part(x, y)).then(
    (found) => ({ found }),
    ({ message }: Error) => ({ failure: message }),
  );
  if (useCompare.getState().parting === asked) useCompare.setState({ parting: { x, y, ...answer } });
}

/** A is the first variant until another is chosen. The variant that the user turns to becomes B, unless it is A. */
function settle(chosen: readonly Source[], state: State, hasTurned: boolean): Source[] {
  const names = listVariants(state);
  const current = currentVariant(state);
  const [keptA, keptB] = [chosen.at(0), chosen.at(1)].map((source) =>
    source && ('image' in source || names.includes(source.variant as string)) ? source : undefined,
  );
  const a = keptA ?? { variant: names.find((name) => name !== variantOf(keptB)) ?? names[0] };
  const other = [current, ...names].find((name) => name !== variantOf(a));
  const takesCurrent = hasTurned && current !== variantOf(a) && !(keptB && 'image' in keptB);
  const b = keptB && !takesCurrent ? keptB : other !== undefined || 'image' in a ? { variant: other } : undefined;
  return b ? [a, b] : [a];
}

export function keepSides(): void {
  useStore.subscribe((state, before) => {
    const isNewFile = state.file?.serial !== before.file?.serial;
    const hasTurned = currentVariant(state) !== currentVariant(before);
    if (isNewFile) useCompare.setState({ ...BLANK, sources: settle([], state, true) });
    else if (hasTurned || String(listVariants(state)) !== String(listVariants(before))) {
      useCompare.setState(({ sources }) => ({ sources: settle(sources, state, hasTurned) }));
    }
    if (state.revision !== before.revision) useCompare.setState({ measurement: undefined, parting: undefined });
  });
  useCompare.subscribe(({ sources, mode, film }, before) => {
    if (!sameJson(film, before.film)) useCompare.setState({ parting: undefined });
    if (mode !== before.mode) tell((comparer) => comparer.showMap(mode === 'difference'));
    if (sources === before.sources) return;
    tell((comparer) => comparer.choose(sources));
    useCompare.setState({ measurement: undefined, parting: undefined });
  });
}
