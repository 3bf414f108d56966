import { ShaderError } from '../../../engine/compiler/diagnostic.ts';
import type { Place } from '../../../engine/compiler/outline/outline.ts';
import { applyEdits, type TextEdit } from '../../../engine/compiler/outline/text-edits.ts';
import { InputError } from '../../../engine/errors.ts';
import { groupBy } from '../../../engine/scene/records.ts';
import { isShipped } from '../../../engine/scene/shader-files.ts';
import { currentVersion } from '../../project/history.ts';
import { isEditable, setSource, sourceText, transact, unshareFiles, variantsUsing } from '../../project/index.ts';
import type { Project } from '../../worker/report.ts';
import { refreshOutline, refreshOutlineOnceSettled, type Snapshot, takeSnapshot } from '../outline.ts';
import { useGraph } from '../state.ts';
import { sentence } from '../wording.ts';

export class Refusal extends InputError {
  /** `place` is where the way on lies. */
  constructor(
    message: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

/** Makes one undo step of `change`, or else nothing and a notice of why. Returns whether it did. */
export function edit(label: string, change: (snapshot: Snapshot) => void): boolean {
  useGraph.setState({ notice: undefined });
  try {
    const { snapshot, isStale } = refreshOutline();
    if (!snapshot || isStale) throw new Refusal('The graph cannot be edited while a shader has errors.');
    transact(label, () => {
      change(snapshot);
      // Throws if the edit broke the source.
      takeSnapshot();
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message =
      error instanceof ShaderError ? `That would not compile: ${error.diagnostics[0].message}` : error.message;
    useGraph.setState({ notice: { message: sentence(message), isRefusal: true, place: (error as Refusal).place } });
    return false;
  }
  refreshOutlineOnceSettled();
  return true;
}

/**
 * An edit that `dependsOnTable` would break another variant that shares its file, so this variant first gets copies of
 * its own.
 */
export function editSources(edits: readonly TextEdit[], { dependsOnTable = false } = {}): void {
  const byFile = groupBy(edits, ({ file }) => file);
  const files = [...byFile.keys()];
  const fixed = files.find((file) => !isEditable(file));
  if (fixed) throw new Refusal(`${fixed} is part of Rayscope's library, so it cannot be edited.`);
  const project = currentVersion()?.project as Project;
  const shared = dependsOnTable && files.find((file) => !isShipped(file) && variantsUsing(project, file).length > 1);
  const copies = shared ? unshareFiles() : undefined;
  if (shared) {
    const message = `Other variants use ${shared}, so this one now has its own copy, ${copies?.get(shared)}.`;
    useGraph.setState({ notice: { message, isRefusal: false } });
  }
  // Copying a shipped file rewrites the imports of the others, so it comes last.
  for (const file of files.sort((a, b) => Number(isShipped(a)) - Number(isShipped(b)))) {
    setSource(copies?.get(file) ?? file, applyEdits(sourceText(file), byFile.get(file) as TextEdit[]));
  }
}
