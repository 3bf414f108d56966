import type { Measure } from '../../engine/inspect/counts.ts';
import { compilePathPattern } from '../../engine/inspect/light-paths.ts';
import type { Search } from '../../engine/inspect/probe-memory.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { pickSample } from '../debug/pick.ts';
import { type Result, type SurveyTool, type Tool, useSurvey } from './state.ts';

/** How long the picture must rest before its heat maps are counted again. */
const SETTLE_MS = 250;

/** Counts surveys, so that the answer to an old one is known for that. */
let latest = 0;
let waiting: ReturnType<typeof setTimeout> | undefined;

/** Ends the survey under way, and takes the last one's result off the picture. */
function stop(): void {
  latest++;
  clearTimeout(waiting);
  if (useSurvey.getState().isRunning) void engine.then(({ surveys }) => surveys.cancel());
  useSurvey.setState({ isRunning: false, result: undefined, error: undefined });
}

async function run(survey: (session: Awaited<typeof engine>) => Promise<Result | undefined>): Promise<void> {
  stop();
  const own = latest;
  useStore.setState({ surveyProgress: undefined });
  useSurvey.setState({ isRunning: true });
  try {
    const result = await survey(await engine);
    if (own !== latest) return;
    useSurvey.setState({ isRunning: false, result, ...(result?.tool === 'heat' && { heat: result }) });
    jumpToResult();
  } catch (error) {
    if (own === latest) useSurvey.setState({ isRunning: false, heat: undefined, error: (error as Error).message });
  }
}

function countHeat(): Promise<void> {
  return run(async ({ surveys }) => {
    const heat = await surveys.heatMaps(useSurvey.getState().samples.heat);
    return heat && { tool: 'heat', ...heat };
  });
}

/** Also turns the heat map off, which would otherwise come back with the next picture. */
export function clearSurvey(): void {
  stop();
  useSurvey.setState({ measure: undefined, heat: undefined, isChoosingRegion: false });
}

export function showTool(tool: Tool): void {
  if (tool !== useSurvey.getState().tool) clearSurvey();
  useSurvey.setState({ tool });
}

export function showHeat(measure: Measure): void {
  const { result, isRunning } = useSurvey.getState();
  useSurvey.setState({ measure });
  if (!result && !isRunning) void countHeat();
}

export function setSamples(tool: SurveyTool, count: number): void {
  useSurvey.setState(({ samples }) => ({ samples: { ...samples, [tool]: count } }));
  if (useSurvey.getState().measure) void countHeat();
}

export function searchImage(search: Search): Promise<void> {
  return run(async ({ surveys }) => {
    const found = await surveys.search(search, useSurvey.getState().samples.search);
    return found && { tool: 'search', search, ...found };
  });
}

export function checkOrder(): Promise<void> {
  return run(async ({ surveys }) => {
    const order = await surveys.checkOrder(useSurvey.getState().samples.order);
    return order && { tool: 'order', ...order };
  });
}

export function jumpToResult(): void {
  const { result } = useSurvey.getState();
  if (result?.tool === 'search' && result.found) pickSample(result.found, result.search);
  if (result?.tool === 'order' && result.worst) pickSample({ ...result.worst, sample: result.worstSample });
}

/** The pipeline that the filter was last checked against. */
let filteredPipeline: unknown;

/** A pattern with a mistake leaves the filter as it was. */
export async function filterLight(pattern: string | undefined): Promise<void> {
  const filter = pattern === undefined ? undefined : { pattern };
  if (!filter && !useSurvey.getState().filter) return useSurvey.setState({ error: undefined });
  try {
    if (filter) compilePathPattern(filter.pattern);
    useSurvey.setState({ filter, error: undefined });
    filteredPipeline = useStore.getState().pipeline;
    const isMarked = await (await engine).surveys.setLightPaths(pattern);
    if (filter && filter === useSurvey.getState().filter) useSurvey.setState({ filter: { ...filter, isMarked } });
  } catch (error) {
    if (filter && filter === useSurvey.getState().filter) await filterLight(undefined);
    useSurvey.setState({ error: (error as Error).message });
  }
}

useStore.subscribe(({ workspace, picture, pipeline, file }, before) => {
  const { measure, filter, tool } = useSurvey.getState();
  if (file?.path !== before.file?.path) useSurvey.setState({ heat: undefined, region: undefined });
  if (workspace !== 'debug') {
    if (before.workspace !== 'debug') return;
    // The heat map's choice is kept, for a return from editing a rule or a stage.
    stop();
    useSurvey.setState({ heat: undefined, isChoosingRegion: false });
    void filterLight(undefined);
  } else if (picture !== before.picture || before.workspace !== 'debug') {
    if (tool !== 'paths') stop();
    if (measure && picture) waiting = setTimeout(countHeat, SETTLE_MS);
    // An edit may have added or removed the marks.
    if (filter && picture && pipeline !== filteredPipeline) void filterLight(filter.pattern);
  }
});
