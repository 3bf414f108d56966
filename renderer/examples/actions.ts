import { dirname } from 'pathe';
import { pathRewriter, resolveFile } from '../../engine/scene/document/paths.ts';
import { moveSources, relocation } from '../../engine/scene/move-shaders.ts';
import { commonFolder } from '../../engine/scene/shader-files.ts';
import type { Example } from '../../preload/host.ts';
import { engine, openFile } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { compareFirstVariants } from '../compare/runs.ts';
import { stemOf } from '../controls/format.ts';
import { host } from '../host/host.ts';
import { changeProject } from '../project/history.ts';
import { freeFolder } from '../project/sources.ts';
import { unsavedFiles } from '../project/unsaved.ts';

export const listExamples = (): Promise<Example[]> => host.listExamples();

export async function openExample({ path, variant, isComparison }: Example): Promise<void> {
  if ((await openFile(path, { time: 0, variant })) && isComparison && useStore.getState().file?.path === path)
    compareFirstVariants();
}

/** As `--pipeline` does, in one undo step. The scene gets copies of the shaders, in a folder named after the example. */
export async function tryPipeline({ path, title, variant, isComparison }: Example): Promise<void> {
  const { file, project } = useStore.getState();
  if (!file || !project) return;
  const borrowed = await (await engine).borrowPipeline(path);
  const state = useStore.getState();
  // It was made from the document as it was then.
  if (!borrowed || state.project?.document !== project.document) return;
  const lent = Object.keys(borrowed.sources).map((name) => resolveFile(file.path, name));
  const move = relocation(dirname(file.path), commonFolder([path, ...lent]), freeFolder(stemOf(path)));
  changeProject(`Try ${title}`, ({ project: { sources } }) => {
    // Edits that a save has yet to write stay, although no variant uses their files now.
    const edited = unsavedFiles(state).filter((name) => Object.hasOwn(state.saved?.sources ?? {}, name));
    return {
      document: pathRewriter((name, kind) => (kind === 'source' ? move(name) : name))(borrowed.document),
      sources: {
        ...Object.fromEntries(edited.map((name) => [name, sources[name]])),
        ...moveSources(borrowed.sources, move),
      },
      variant,
    };
  });
  if (isComparison) compareFirstVariants();
}
