import type { CommandId } from './menus.ts';

/**
 * All that the page can ask of the machine. Paths are absolute, with forward slashes. A refusal or a failure rejects
 * with a message that can be shown as it stands.
 */
export interface Host {
  /** The file to open first: the one on the command line, or the welcome scene. */
  firstFile(): Promise<string>;
  /** The welcome scene comes first. */
  listExamples(): Promise<Example[]>;
  /** The template that New Scene opens. */
  newScene(): Promise<string>;
  /** Reads a file that the user opened, or an asset that such a file names. */
  read(path: string): Promise<Uint8Array>;
  /** Watches files that may be read, from now on. */
  watch(paths: string[]): Promise<void>;
  /** How many changes the watched files have had. While that is still `seen`, it waits a while for one. */
  nextChange(seen: number): Promise<number>;

  /** Of a file that the user opened or chose to save. */
  placeOf(path: string): Promise<Place>;
  /** Writes that scene and its shaders, each atomically. If any may not be written, none is. */
  writeScene(scenePath: string, files: TextFile[]): Promise<void>;
  /** If `path` came in a drop, copies the drop into a new folder beside the scene. Returns where `path` is then. */
  keepDropped(path: string, scenePath: string, folderName: string): Promise<string>;

  /** With native dialogs: asks for a file and grants it. Undefined when the user cancels. */
  chooseFile(): Promise<string | undefined>;
  /** With native dialogs: asks where to save a scene, and grants that. The suggestion is a name or a path. */
  chooseSavePath(suggestion: string): Promise<string | undefined>;
  /** With native dialogs: asks where to save and writes there. The page never names the path. */
  saveFile(suggestedName: string, bytes: Uint8Array): Promise<string | undefined>;

  /** Without native dialogs: one folder for the in-app picker. An empty path is the working folder. */
  listFolder(path: string): Promise<Folder>;
  /** Without native dialogs: grants the model or scene that was chosen in the picker. */
  pickFile(path: string): Promise<string>;
  /** Without native dialogs: grants the place for a scene that was chosen in the picker. */
  pickSavePath(path: string): Promise<string>;
  /** Without native dialogs: copies and grants one file of a drop. Files with the same `drop` land side by side. */
  storeDropped(drop: string, relativePath: string, bytes: Uint8Array): Promise<string>;
}

export interface Example {
  path: string;
  title: string;
  description: string;
  /** An address from the page's own. */
  picture?: string;
  /** The one to open with, if not the first. */
  variant?: string;
  /** Whether it asks which of its first two variants is faster, and so opens in the Compare workspace. */
  isComparison: boolean;
}

export interface Place {
  /** Whether it is an example or a dropped copy, whose folder is Rayscope's and not the user's. */
  isOurs: boolean;
  /** The names in its folder. */
  neighbours: string[];
}

export interface TextFile {
  path: string;
  text: string;
}

export interface Folder {
  path: string;
  parent?: string;
  /** Folders, then the files that can be opened. */
  entries: { name: string; path: string; isFolder: boolean }[];
}

/** Errors travel as values, since neither transport carries a thrown one intact. */
export type Reply = { value?: unknown } | { error: string };

/** What the preload puts on `window.rayscope`. A browser has none. */
export interface DesktopBridge {
  send(method: keyof Host, args: unknown[]): Promise<Reply>;
  /** Grants a file that the user dropped on the window. The reply is its path. */
  drop(file: File): Promise<Reply>;
  onCommand(listener: (command: CommandId) => void): void;
}

export const Channel = { host: 'rayscope:host', drop: 'rayscope:drop', command: 'rayscope:command' } as const;

export const OPENABLE_EXTENSIONS = ['scene.json', 'glb', 'gltf'];

export function isOpenable(name: string): boolean {
  return OPENABLE_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
}

export function withSceneSuffix(name: string): string {
  return /\.scene\.json$/i.test(name) ? name : name.replace(/(\.scene|\.json)?$/i, '.scene.json');
}
