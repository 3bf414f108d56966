import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { isShipped, stageFilesOf } from '../../engine/scene/shader-files.ts';
import { type State, useStore } from '../app/store.ts';
import { currentVariant, filesOfVariant } from '../project/index.ts';
import type { Project } from '../worker/report.ts';

/** Finding imports parses the files, which must not happen at every keystroke. */
const TYPING_PAUSE_MS = 400;

/** The files of the variant in view. `all` begins with the stage files, and leaves out the library. */
export const useVariantFiles = create<{ stages: readonly string[]; all: readonly string[] }>(() => ({
  stages: [],
  all: [],
}));

export const isUnsaved = (file: string, { project, saved }: State): boolean =>
  project?.sources[file] !== saved?.sources[file];

/** Shipped stages that the variant uses can be edited, because the first edit copies them. */
export const isReadOnly = (file: string, { all } = useVariantFiles.getState()): boolean =>
  isShipped(file) && !all.includes(file);

/** All the text that could name another file. */
const pathsIn = (project?: Project): string =>
  Object.values(project?.sources ?? {})
    .map((text) => text.match(/\bimport\s[^;]*|\b\w+::[\p{XIDC}:]*/gu))
    .join('\n');

let listedPaths = '';

function refresh(): void {
  const { project } = useStore.getState();
  listedPaths = pathsIn(project);
  const all = project ? filesOfVariant(project, currentVariant()) : [];
  const stages = project ? stageFilesOf(project.document, currentVariant()) : [];
  const known = useVariantFiles.getState();
  if (!shallow(all, known.all) || !shallow(stages, known.stages)) useVariantFiles.setState({ stages, all });
}

let timer: ReturnType<typeof setTimeout>;

useStore.subscribe(({ project, view }, before) => {
  if (project === before.project && view.variant === before.view.variant) return;
  clearTimeout(timer);
  const isTyping =
    project?.document === before.project?.document &&
    view.variant === before.view.variant &&
    shallow(Object.keys(project?.sources ?? {}), Object.keys(before.project?.sources ?? {}));
  if (isTyping) timer = setTimeout(() => pathsIn(project) !== listedPaths && refresh(), TYPING_PAUSE_MS);
  else refresh();
});
