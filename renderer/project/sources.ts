import { basename, dirname, join, relative } from 'pathe';
import { sourceText as textOf } from '../../engine/compiler/sources.ts';
import { resolveFile } from '../../engine/scene/document/paths.ts';
import { variantNames } from '../../engine/scene/document/variants.ts';
import {
  commonFolder,
  filesReachedFrom,
  freeName,
  isShipped,
  SHIPPED_PIPELINES,
  stageFilesOf,
} from '../../engine/scene/shader-files.ts';
import { type State, useStore } from '../app/store.ts';
import type { Project } from '../worker/report.ts';
import { currentVariant, setInVariant } from './document.ts';
import { changeProject, currentVersion, transact } from './history.ts';

const SHIPPED_MODULES = 'rayscope::pipelines::';
const NO_PROJECT: Project = { document: { version: 1 }, sources: {} };

const absolute = (file: string): string => resolveFile(useStore.getState().file?.path ?? '/', file);

const isBesideScene = (file: string): boolean => !isShipped(file) && !/^(\.\.|\/|\w:)/.test(file);

const currentProject = (state?: State): Project => currentVersion(state)?.project ?? NO_PROJECT;

/** A shipped file's text or one of the scene's own; empty if there is no such file. */
export function sourceText(file: string, state?: State): string {
  return textOf(file, currentProject(state).sources) ?? '';
}

/** A variant's stage files and what they import, short of the library. It parses them, so memoise it. */
export function filesOfVariant({ document, sources }: Project, variant: string | undefined): string[] {
  return filesReachedFrom(stageFilesOf(document, variant), sources);
}

/** The variants that an edit of one of the scene's own files changes. It parses their files, so memoise it. */
export function variantsUsing(project: Project, file: string): string[] {
  return variantNames(project.document).filter((name) => filesOfVariant(project, name).includes(file));
}

/** The library is not, nor a shipped pipeline that the current variant does not use. */
export function isEditable(file: string): boolean {
  return !isShipped(file) || filesOfVariant(currentProject(), currentVariant()).includes(file);
}

/** Whether a new file or folder of this name would meet another, in the project or beside the scene. */
export function isTaken(path: string): boolean {
  const { saved, neighbours } = useStore.getState();
  const known = [...Object.keys({ ...saved?.sources, ...currentProject().sources }), ...neighbours];
  return known.some((file) => `${file}/`.toLowerCase().startsWith(`${path}/`.toLowerCase()));
}

/** A name that is safe on every system. */
const plainName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{N}_-]+/gu, '_')
    .slice(0, 60)
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, '$1_');

export const freeFolder = (name: string): string => freeName(plainName(name), isTaken, '-');

function putSources(label: string, texts: Project['sources']): void {
  changeProject(label, ({ project }) => ({ sources: { ...project.sources, ...texts } }));
}

/** Points the current variant at copies of files, given as a map from old path to new. */
function switchToCopies(copies: ReadonlyMap<string, string>, texts: Project['sources']): void {
  putSources('Copy shaders', texts);
  const files = stageFilesOf(currentProject().document, currentVariant());
  setInVariant(
    ['pipeline', 'files'],
    files.map((file) => copies.get(file) ?? file),
  );
}

/** Gives the current variant its own copy of every own file that it uses, in a folder of its name. */
export function unshareFiles(): ReadonlyMap<string, string> {
  const files = filesOfVariant(currentProject(), currentVariant()).filter((file) => !isShipped(file));
  if (files.length === 0) return new Map();
  const [root, folder] = [commonFolder(files.map(absolute)), freeFolder(currentVariant() ?? 'shaders')];
  const copies = new Map(files.map((file) => [file, join(folder, relative(root, absolute(file)))]));
  const texts = Object.fromEntries([...copies].map(([file, copy]) => [copy, sourceText(file)]));
  transact('Make Own Copies', () => switchToCopies(copies, texts));
  return copies;
}

/** How `file` names the modules in `folder`. */
function modulePath(file: string, folder: string): string {
  const way: string = relative(dirname(absolute(file)), absolute(folder));
  return ['super', ...way.replaceAll('..', 'super').split('/').filter(Boolean), ''].join('::');
}

/**
 * Stages import each other's payloads, so all the shipped ones that the variant uses are copied together, and imports
 * are led to the copies.
 */
function copyShippedFiles(edited: string, editedText: string): ReadonlyMap<string, string> {
  const importsShipped = (file: string): boolean => sourceText(file).includes(SHIPPED_MODULES);
  const used = (): string[] => filesOfVariant(currentProject(), currentVariant());
  const isShared = (file: string): boolean => variantsUsing(currentProject(), file).length > 1;
  if (used().some((file) => !isShipped(file) && importsShipped(file) && isShared(file))) unshareFiles();

  const files = used();
  const names = files.filter(isShipped).map((file) => file.slice(SHIPPED_PIPELINES.length));
  const own = files.find(isBesideScene);
  const hasVariants = variantNames(currentProject().document).length > 1;
  const home = own ? dirname(own) : hasVariants ? freeFolder(currentVariant() as string) : '.';
  const isFree = names.every((name) => !isTaken(join(home, name)));
  const folder = isFree
    ? home
    : join(
        home,
        freeName('stages', (name) => isTaken(join(home, name))),
      );
  const copies = new Map(names.map((name) => [SHIPPED_PIPELINES + name, join(folder, name)]));
  const texts = files.map((file) => {
    const path = copies.get(file) ?? file;
    const text = file === edited ? editedText : sourceText(file);
    return [path, text.replaceAll(SHIPPED_MODULES, modulePath(path, folder))];
  });
  switchToCopies(copies, Object.fromEntries(texts));
  return copies;
}

/** Returns the file's path, which is new if a shipped file had to be copied first. */
export function setSource(file: string, text: string): string {
  if (text === sourceText(file)) return file;
  const label = `Edit ${basename(file)}`;
  return transact(label, () => {
    if (!isShipped(file)) {
      putSources(label, { [file]: text });
      return file;
    }
    if (!isEditable(file)) throw new Error(`${file} is part of Rayscope's library, so it cannot be edited.`);
    return copyShippedFiles(file, text).get(file) as string;
  });
}

/** Makes a stage file of the current variant, beside its others, and returns its path. */
export function addSource(name: string, text: string): string {
  return transact(`Add ${name}`, () => {
    const files = stageFilesOf(currentProject().document, currentVariant());
    const folder = dirname(files.find(isBesideScene) ?? '.');
    const pathOf = (stem: string): string => join(folder, `${stem}.wgsl`);
    const path = pathOf(freeName(plainName(name.replace(/\.wgsl$/i, '')), (stem) => isTaken(pathOf(stem))));
    putSources(name, { [path]: text });
    setInVariant(['pipeline', 'files'], [...files, path]);
    return path;
  });
}
