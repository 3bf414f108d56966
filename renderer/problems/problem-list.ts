import { create } from 'zustand';
import { type Diagnostic, formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import type { Fault } from '../../engine/compiler/faults.ts';
import type { Workspace } from '../../engine/compiler/language/workspace.ts';
import { sourceText } from '../../engine/compiler/sources.ts';
import { sourcePath } from '../../engine/scene/assets.ts';
import { Memo } from '../../engine/scene/evaluation/memo.ts';
import { useStore } from '../app/store.ts';
import { resolvedDocument } from '../project/index.ts';

export interface Problem extends Diagnostic {
  kind: 'Error' | 'Run-time fault' | 'Warning';
  /** Whether the editor can show its place. */
  isInSource: boolean;
  sample?: Fault['sample'];
}

export const useProblems = create<readonly Problem[]>(() => []);

const workspaces = new Memo<Workspace>();
const NO_SOURCES = {};

/** The same object for as long as the variant's code is the same. */
export function currentWorkspace(): Workspace {
  const sources = useStore.getState().project?.sources ?? NO_SOURCES;
  const { pipeline } = resolvedDocument();
  return workspaces.get([sources, pipeline], () => ({
    sources,
    files: (pipeline.files ?? []).map(sourcePath),
    rayTypes: Object.keys(pipeline.rayTypes ?? {}),
  }));
}

/** What the language service last found. It never waits for a compile, but sees no table and no adapter. */
let checked: { workspace: Workspace; errors: readonly Diagnostic[] } | undefined;
/** The code that the tracer's errors and faults are about. */
let compiled: Workspace | undefined;

export function reportCheck(workspace: Workspace, errors: readonly Diagnostic[]): void {
  checked = { workspace, errors };
  refresh();
}

function refresh(): void {
  const { errors, viewErrors, faults, warnings } = useStore.getState();
  const workspace = currentWorkspace();
  const found = checked?.workspace === workspace ? checked.errors : undefined;
  const isCompiled = compiled === workspace || !checked;
  const located = (kind: Problem['kind'], diagnostics: readonly Diagnostic[]): Problem[] =>
    diagnostics.map((each) => ({
      ...each,
      kind,
      isInSource: sourceText(each.file ?? '', workspace.sources) !== undefined,
    }));
  // Until typing pauses and the new text is checked, the old marks stand, and the editor moves them with it.
  if (checked && !found) return;
  const problems: Problem[] = [
    // These may be of a file that did not open.
    ...errors.map((each) => ({ ...each, kind: 'Error' as const, isInSource: false })),
    ...located('Error', [...(found ?? []), ...(isCompiled ? viewErrors : [])]),
    ...located('Run-time fault', isCompiled && viewErrors.length === 0 ? faults : []),
    ...warnings.map((message) => ({ message, kind: 'Warning' as const, isInSource: false })),
  ];
  useProblems.setState([...new Map(problems.map((each) => [formatDiagnostic(each), each])).values()], true);
}

useStore.subscribe((state, before) => {
  const hasChanged = (key: keyof typeof state): boolean => state[key] !== before[key];
  const wasCompiled = compiled;
  const hasCaughtUp = hasChanged('followedRevision') && state.followedRevision === state.revision;
  if (hasCaughtUp || state.file?.serial !== before.file?.serial) compiled = currentWorkspace();
  if (compiled !== wasCompiled || (['errors', 'viewErrors', 'faults', 'warnings'] as const).some(hasChanged)) refresh();
});
