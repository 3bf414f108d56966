import { produce } from 'immer';
import { dirname, join } from 'pathe';
import { renameModule } from '../../engine/compiler/language/imports.ts';
import { fileOfModule } from '../../engine/compiler/sources.ts';
import { sourcePath } from '../../engine/scene/assets.ts';
import { variantNames } from '../../engine/scene/document/variants.ts';
import { filesReachedFrom, stageFilesOf } from '../../engine/scene/shader-files.ts';
import { fileName } from '../controls/format.ts';
import { changeProject } from '../project/history.ts';
import { setInVariant, transact } from '../project/index.ts';
import { isTaken } from '../project/sources.ts';
import type { Project } from '../worker/report.ts';
import { useVariantFiles } from './variant-files.ts';

const stemOf = (name: string): string => name.trim().replace(/\.wgsl$/i, '');
const pathBeside = (file: string, name: string): string => join(dirname(file), `${stemOf(name)}.wgsl`);

/** Why a file beside `neighbour` cannot have this name. */
export function refuseName(name: string, neighbour: string): string | undefined {
  if (!/^(?!(con|prn|aux|nul|com\d|lpt\d)$)\p{L}[\p{L}\p{N}_]{0,59}$/iu.test(stemOf(name))) {
    return 'Use a name that an import can spell: a letter, then letters, digits or _.';
  }
  return isTaken(pathBeside(neighbour, name)) ? `There is already a ${stemOf(name)}.wgsl.` : undefined;
}

function everyStageFile({ document }: Project): string[] {
  return [undefined, ...variantNames(document)].flatMap((variant) => stageFilesOf(document, variant));
}

/** In every variant, and in the imports that name it. */
export function renameFile(file: string, name: string): void {
  const path = pathBeside(file, name);
  changeProject(`Rename ${fileName(file)}`, ({ project }) => {
    const stages = everyStageFile(project).map((stage) => ({
      stage,
      files: filesReachedFrom([stage], project.sources),
    }));
    const sources = Object.entries(project.sources).map(([each, text]) => {
      const roots = stages.filter(({ files }) => files.includes(each)).map(({ stage }) => stage);
      const isModule = (names: string[]): boolean => roots.some((root) => fileOfModule(names, each, root) === file);
      return [each === file ? path : each, renameModule(text, stemOf(name), isModule)];
    });
    const document = produce(project.document, (draft) => {
      for (const { pipeline } of [draft, ...Object.values(draft.variants ?? {})]) {
        const index = pipeline?.files?.findIndex((each) => sourcePath(each) === file) ?? -1;
        if (index >= 0) pipeline?.files?.splice(index, 1, path);
      }
    });
    return { document, sources: Object.fromEntries(sources) };
  });
}

/** Takes a stage file out of the current variant. What is on disk stays there. */
export function removeFile(file: string): void {
  const label = `Remove ${fileName(file)}`;
  transact(label, () => {
    const others = useVariantFiles.getState().stages.filter((each) => each !== file);
    setInVariant(['pipeline', 'files'], others);
    changeProject(label, ({ project }) => {
      const { [file]: _, ...sources } = project.sources;
      return filesReachedFrom(everyStageFile(project), project.sources).includes(file) ? {} : { sources };
    });
  });
}
