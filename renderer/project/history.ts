import { lookUp } from '../../engine/scene/records.ts';
import { type State, useStore } from '../app/store.ts';
import type { Project } from '../worker/report.ts';

const MAX_STEPS = 1000;
/** A longer pause starts a new step, even of the same typing or the same slider. */
const MERGE_MS = 1000;

/** Versions share all that they have in common, so a step costs only what it changed. */
interface Version {
  project: Project;
  variant?: string;
}

interface Step {
  label: string;
  before: Version;
  after: Version;
}

let done: Step[] = [];
let undone: Step[] = [];
let lastMerge: { key?: string; at: number } | undefined;
/** The version under construction. The store gets it whole, when its transaction ends. */
let draft: Version | undefined;

/** Inside a transaction, this has what was done so far. Components pass the state that they select from. */
export function currentVersion(state?: State): Version | undefined {
  const { project, view } = state ?? useStore.getState();
  return (state ? undefined : draft) ?? (project && { project, variant: view.variant });
}

function show({ project, variant }: Version): void {
  const { view, source } = useStore.getState();
  const isGone = source && !source.file.startsWith('rayscope:') && lookUp(project.sources, source.file) === undefined;
  useStore.setState({
    project,
    view: variant === view.variant ? view : { ...view, variant },
    source: isGone ? undefined : source,
    history: { undo: done.at(-1)?.label, redo: undone.at(-1)?.label },
  });
}

/**
 * Makes one undo step of all that `change` does, or nothing if it throws. Steps in a row with the same `merge` key join,
 * as typing and dragging should.
 */
export function transact<T>(label: string, change: () => T, { merge }: { merge?: string } = {}): T {
  if (draft) return change();
  const before = currentVersion();
  if (!before) throw new Error('No scene is open.');
  let after: Version;
  let result: T;
  draft = before;
  try {
    result = change();
    after = draft;
  } finally {
    draft = undefined;
  }
  if (after.project.document === before.project.document && after.project.sources === before.project.sources) {
    return result;
  }
  const at = performance.now();
  const last = done.at(-1);
  const isRun = merge !== undefined && merge === lastMerge?.key && at - lastMerge.at < MERGE_MS;
  if (isRun && last && last.after.variant === before.variant) last.after = after;
  else done = [...done.slice(1 - MAX_STEPS), { label, before, after }];
  undone = [];
  lastMerge = { key: merge, at };
  show(after);
  return result;
}

/** Outside a transaction, this is a step of its own. */
export function changeProject(
  label: string,
  change: (version: Version) => Partial<Project & Pick<Version, 'variant'>>,
): void {
  transact(label, () => {
    const version = draft as Version;
    const { variant, ...project } = { ...version.project, variant: version.variant, ...change(version) };
    draft = { project, variant };
  });
}

function travel(from: Step[], to: Step[], side: 'before' | 'after'): void {
  const step = from.pop();
  if (!step) return;
  to.push(step);
  lastMerge = undefined;
  show(step[side]);
}

/** Both switch to the variant in which the step was made, so that their effect is seen. */
export const undo = (): void => travel(done, undone, 'before');
export const redo = (): void => travel(undone, done, 'after');

/** The next edit starts a step, as it must after a save so that Undo can return to what was saved. */
export function endStep(): void {
  lastMerge = undefined;
}

export function forgetHistory(): void {
  done = [];
  undone = [];
  endStep();
}

/** Changes every version alike, for what is no edit. Returns the current one. */
export function rewriteHistory(rewrite: (project: Project) => Project): Project | undefined {
  const rewritten = new Map<Project, Project>();
  const once = (project: Project): Project => {
    if (!rewritten.has(project)) rewritten.set(project, rewrite(project));
    return rewritten.get(project) as Project;
  };
  for (const step of [...done, ...undone]) {
    for (const side of ['before', 'after'] as const) step[side] = { ...step[side], project: once(step[side].project) };
  }
  const { project } = useStore.getState();
  return project && once(project);
}

/** Takes in files that were read from disk because an edit named them. */
export function adoptSources(found: Project['sources']): void {
  const { saved } = useStore.getState();
  useStore.setState({
    project: rewriteHistory((project) => ({ ...project, sources: { ...found, ...project.sources } })),
    saved: saved && { ...saved, sources: { ...found, ...saved.sources } },
  });
}
