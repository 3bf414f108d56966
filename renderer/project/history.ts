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
  /** Undoing a deletion selects what comes back. */
  selection: State['selection'];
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
/** The one under way. Any other step, undo or redo ends it. */
let gesture: Gesture | undefined;

/** Inside a transaction, this has what was done so far. Components pass the state that they select from. */
export function currentVersion(state?: State): Version | undefined {
  const { project, view, selection } = state ?? useStore.getState();
  return (state ? undefined : draft) ?? (project && { project, variant: view.variant, selection });
}

function show({ project, variant, selection }: Version): void {
  const { view, source } = useStore.getState();
  const isGone = source && !source.file.startsWith('rayscope:') && lookUp(project.sources, source.file) === undefined;
  useStore.setState({
    project,
    selection,
    view: variant === view.variant ? view : { ...view, variant },
    source: isGone ? undefined : source,
    history: { undo: done.at(-1)?.label, redo: undone.at(-1)?.label },
  });
}

function build<T>(before: Version, change: () => T): { after: Version; result: T } {
  draft = before;
  try {
    const result = change();
    return { after: draft, result };
  } finally {
    draft = undefined;
  }
}

const isSame = ({ project: a }: Version, { project: b }: Version): boolean =>
  a.document === b.document && a.sources === b.sources;

function openVersion(): Version {
  const version = currentVersion();
  if (!version) throw new Error('No scene is open.');
  return version;
}

function addStep(step: Step): void {
  done = [...done.slice(1 - MAX_STEPS), step];
  undone = [];
}

/**
 * Makes one undo step of all that `change` does, or nothing if it throws. Steps in a row with the same `merge` key join,
 * as typing should.
 */
export function transact<T>(label: string, change: () => T, { merge }: { merge?: string } = {}): T {
  if (draft) return change();
  const before = openVersion();
  const { after, result } = build(before, change);
  if (isSame(before, after)) return result;
  const at = performance.now();
  const last = done.at(-1);
  const isRun = merge !== undefined && merge === lastMerge?.key && at - lastMerge.at < MERGE_MS;
  if (isRun && last && last.after.variant === before.variant) last.after = after;
  else addStep({ label, before, after });
  gesture = undefined;
  lastMerge = { key: merge, at };
  show(after);
  return result;
}

export interface Gesture {
  /** Replaces what the gesture has done so far: `change` sees the scene as it was when the gesture began. */
  update(change: () => void): void;
  end(): void;
  /** Leaves no trace, not even in what can be redone. */
  cancel(): void;
}

/** A drag is one undo step, however long it takes. */
export function beginGesture(label: string): Gesture {
  let made: { step: Step; undone: Step[] } | undefined;
  function withdraw(): void {
    if (!made) return;
    done.pop();
    undone = made.undone;
    made = undefined;
  }
  const self: Gesture = {
    update(change) {
      if (gesture !== self) return;
      const before = made?.step.before ?? openVersion();
      const { after } = build(before, change);
      if (isSame(before, after)) withdraw();
      else if (made) made.step.after = after;
      else {
        made = { step: { label, before, after }, undone };
        addStep(made.step);
      }
      show(after);
    },
    end() {
      if (gesture === self) gesture = undefined;
    },
    cancel() {
      if (made) self.update(() => {});
      self.end();
    },
  };
  endStep();
  gesture = self;
  return self;
}

/** Outside a transaction, this is a step of its own. */
export function changeProject(
  label: string,
  change: (version: Version) => Partial<Project & Omit<Version, 'project'>>,
): void {
  transact(label, () => {
    const version = draft as Version;
    const { project: old, ...rest } = version;
    const { variant, selection, ...project } = { ...old, ...rest, ...change(version) };
    draft = { project, variant, selection };
  });
}

function travel(from: Step[], to: Step[], side: 'before' | 'after'): void {
  const step = from.pop();
  if (!step) return;
  to.push(step);
  gesture = undefined;
  endStep();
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
  gesture = undefined;
  endStep();
}

/** Versions that are kept apart from the history, as snapshots keep theirs. */
export const keptProjects = new Set<{ project: Project }>();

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
  for (const kept of keptProjects) kept.project = once(kept.project);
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
