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
  /** Reads a file that the user opened, or an asset that such a file names. */
  read(path: string): Promise<Uint8Array>;

  /** With native dialogs: asks for a file and grants it. Undefined when the user cancels. */
  chooseFile(): Promise<string | undefined>;
  /** With native dialogs: asks where to save and writes there. The page never names the path. */
  saveFile(suggestedName: string, bytes: Uint8Array): Promise<string | undefined>;

  /** Without native dialogs: one folder for the in-app picker. An empty path is the working folder. */
  listFolder(path: string): Promise<Folder>;
  /** Without native dialogs: grants the model or scene that was chosen in the picker. */
  pickFile(path: string): Promise<string>;
  /** Without native dialogs: copies and grants one file of a drop. Files with the same `drop` land side by side. */
  storeDropped(drop: string, relativePath: string, bytes: Uint8Array): Promise<string>;
}

export interface Example {
  path: string;
  title: string;
  description: string;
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
