/** Starting, stopping and exporting timed runs. */
import { proxy } from 'comlink';
import type { Comparison, Sweep } from '../../engine/profile/report.ts';
import { patchesBetween } from '../../engine/scene/document/edit.ts';
import { type State, showError, useStore } from '../app/store.ts';
import { duration, stemOf } from '../controls/format.ts';
import { SCENE_ID, stageId } from '../graph/model.ts';
import { saveFile } from '../host/host.ts';
import { currentVariant } from '../project/index.ts';
import type { Progress, TimingOutcome, TimingRequest } from '../worker/comparison/messages.ts';
import type { Size } from '../worker/frame-loop.ts';
import { withComparer } from './sides.ts';
import { type CompareState, listVariants, type Result, useCompare, variantOf } from './state.ts';

/** A slow adapter refines its pictures for this long, once they have compiled, before a run that started by itself. */
const FIRST_LOOK_MS = 2500;

export function parseSize(text: string): Size | undefined {
  const [, width, height] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(text) ?? [];
  return width ? { width: Number(width), height: Number(height) } : undefined;
}

/** The sides' variants, then the others that were ticked. */
export function contenders({ sources, others }: Pick<CompareState, 'sources' | 'others'>): string[] {
  const sides = sources.flatMap((source) => variantOf(source) ?? []);
  return [...sides, ...listVariants().filter((name) => others.includes(name) && !sides.includes(name))];
}

/** Resolves once the worker has taken in every edit, so that an older build is never timed. */
function whenFollowed(): Promise<void> {
  return new Promise((resolve) => {
    const check = ({ revision, followedRevision }: State): void => {
      if (revision !== followedRevision) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = useStore.subscribe(check);
    check(useStore.getState());
  });
}

let running: AbortController | undefined;

async function run(sweep?: TimingRequest['sweep']): Promise<void> {
  const variants = contenders(useCompare.getState());
  const { schedule, seconds, size } = useCompare.getState();
  running = new AbortController();
  const { signal } = running;
  useCompare.setState({ progress: { step: 'Starting' }, setback: undefined, isRunWanted: false });
  const showProgress = (progress: Progress): void => void (signal.aborted || useCompare.setState({ progress }));
  try {
    await whenFollowed();
    const { project, view, file } = useStore.getState();
    const request = { variants, schedule, seconds, size: parseSize(size), sweep };
    const outcome = signal.aborted
      ? { stopped: signal.reason }
      : await withComparer<TimingOutcome>((comparer) => comparer.time(request, proxy(showProgress)));
    if (useStore.getState().file?.serial !== file?.serial) return;
    if ('stopped' in outcome) useCompare.setState({ setback: { message: outcome.stopped } });
    else if ('refusal' in outcome) {
      useCompare.setState({ setback: { message: 'Nothing was timed.', diagnostics: outcome.refusal } });
    } else {
      const { report } = outcome;
      const facts = { of: { project, view }, isOutOfDate: false };
      useCompare.setState('points' in report ? { sweep: { report, ...facts } } : { timing: { report, ...facts } });
      markResults(useStore.getState());
    }
  } finally {
    running.abort();
    running = undefined;
    useCompare.setState({ progress: undefined });
  }
}

export function startRun(sweep?: TimingRequest['sweep']): void {
  if (!running) run(sweep).catch(showError);
}

export function cancelRun(): void {
  running?.abort('The run was cancelled.');
  useCompare.setState({ progress: running && { step: 'Stopping' } });
  withComparer((comparer) => comparer.stop('The run was cancelled.')).catch(showError);
}

/** Shows the scene's first two variants, and times them once they have been seen. */
export function compareFirstVariants(): void {
  const sources = listVariants().map((variant) => ({ variant }));
  useStore.setState({ workspace: 'compare' });
  useCompare.setState({ sources: sources.slice(0, 2), mode: 'side', isRunWanted: true });
}

export async function exportReport(report: Comparison | Sweep, format: 'json' | 'csv'): Promise<void> {
  const { reportCsv } = await import('../../engine/profile/report.ts');
  const text = format === 'csv' ? reportCsv(report) : `${JSON.stringify(report, undefined, 2)}\n`;
  const name = `${stemOf(useStore.getState().file?.path ?? '')}-${'points' in report ? 'sweep' : 'timings'}.${format}`;
  await saveFile(name, new TextEncoder().encode(text));
}

function dated<Report>(result: Result<Report> | undefined, { project, view }: State): Result<Report> | undefined {
  if (!result) return undefined;
  const isEdited = patchesBetween(result.of.project, project).some(
    ({ path }) => path[0] !== 'document' || !['graph', 'pick'].includes(path[1] as string),
  );
  const isOutOfDate = isEdited || view.camera !== result.of.view.camera || view.time !== result.of.view.time;
  return isOutOfDate === result.isOutOfDate ? result : { ...result, isOutOfDate };
}

/** Marks results of another scene than the present one, and puts the others' times on the stage graph. */
function markResults(state: State): void {
  useCompare.setState(({ timing, sweep }) => ({ timing: dated(timing, state), sweep: dated(sweep, state) }));
  const { timing } = useCompare.getState();
  const variants = timing?.isOutOfDate ? undefined : timing?.report.variants;
  const stages = variants?.find(({ name }) => name === currentVariant(state))?.stages;
  const figures =
    stages &&
    Object.fromEntries(stages.map(({ shader, ms }) => [shader ? stageId(shader) : SCENE_ID, duration(1e6 * ms)]));
  if (figures || state.graphMarks.figures) useStore.setState({ graphMarks: { ...state.graphMarks, figures } });
}

export function keepResults(): void {
  useStore.subscribe((state, before) => {
    if (state.project !== before.project || state.view !== before.view) markResults(state);
  });
  useCompare.subscribe(({ isRunWanted, measurement, film }, before) => {
    if (!isRunWanted) return;
    if (measurement) startRun();
    else if (film !== before.film) setTimeout(() => useCompare.getState().isRunWanted && startRun(), FIRST_LOOK_MS);
  });
}
