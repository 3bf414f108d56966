import type { CommandId } from './menus.ts';

/**
 * All that the page can ask of the machine. Paths are absolute, with forward slashes. A refusal or a failure rejects
 * with a message that can be shown as it stands.
 */
export interface Host extends FileHost, ChoiceHost, DeskHost {}

/** Reading and writing what has been granted. */
export interface FileHost {
  /** The file to open first: the one on the command line, or the start scene. */
  firstFile(): Promise<string>;
  /** The one of `START_SCENES` that the setting `startScene` names. */
  startScene(): Promise<string>;
  /** The start scenes come first. */
  listExamples(): Promise<Example[]>;
  /** A template: a studio to put things in, or a short pipeline to change. */
  newScene(template?: 'studio' | 'untitled'): Promise<string>;
  /** Reads a file that the user opened, or an asset that such a file names. */
  read(path: string): Promise<Uint8Array>;
  /** Watches files that may be read, from now on. */
  watch(paths: string[]): Promise<void>;
  /** How many changes the watched files have had. While that is still `seen`, it waits a while for one. */
  nextChange(seen: number): Promise<number>;
  /** Those that have changed, or have appeared, since the last attempt to read them or the last answer. */
  changedSinceRead(paths: string[]): Promise<string[]>;

  /** Of a file that the user opened or chose to save. */
  placeOf(path: string): Promise<Place>;
  /** Writes that scene and its shaders, each atomically. If any cannot be written, none is. */
  writeScene(scenePath: string, files: TextFile[]): Promise<void>;
  /**
   * Copies assets, with the files that they name, into a folder beside the scene: all that lie outside the scene's
   * folder, or only those in Rayscope's own. Returns where each asset is then.
   */
  keepAssets(scenePath: string, assets: string[], which: 'outside' | 'ours'): Promise<string[]>;

  /** The pictures in a folder that the user chose for them. */
  listOutputs(folder: string): Promise<string[]>;
  /** Writes a PNG, EXR or PFM file into such a folder. */
  writeOutput(folder: string, name: string, bytes: Uint8Array): Promise<void>;
}

/** The ways in which the user grants a file. Each gives its path, or undefined if the user cancels. */
export interface ChoiceHost {
  /** With native dialogs. */
  chooseFile(wanted?: Wanted): Promise<string | undefined>;
  /** With native dialogs: a place for a scene. The suggestion is a name or a path. */
  chooseSavePath(suggestion: string): Promise<string | undefined>;
  /** With native dialogs: a folder for pictures. */
  chooseFolder(): Promise<string | undefined>;
  /** With native dialogs: asks where to save and writes there. The page never names the path. */
  saveFile(suggestedName: string, bytes: Uint8Array): Promise<string | undefined>;
  /** Grants the assets of these names that lie beside a chosen one. A name that is not there gives null. */
  findBeside(chosen: string, names: string[]): Promise<(string | null)[]>;

  /** Without native dialogs: one folder for the in-app picker. An empty path is where the last choice was made. */
  listFolder(path: string, wanted?: Wanted): Promise<Folder>;
  /** Without native dialogs: these three grant what was chosen in the picker. */
  pickFile(path: string, wanted?: Wanted): Promise<string>;
  pickSavePath(path: string): Promise<string>;
  pickFolder(path: string): Promise<string>;
  /** Without native dialogs: copies one file of a drop. Files with the same `drop` land side by side. */
  storeDropped(drop: string, relativePath: string, bytes: Uint8Array): Promise<string>;
}

/** What outlasts a launch. */
export interface DeskHost {
  readSettings(): Promise<Record<string, unknown>>;
  /** Fields that are left out stay as they are. */
  writeSettings(changed: Record<string, unknown>): Promise<void>;
  /** The latest first. They may be opened. */
  listRecent(): Promise<string[]>;
  addRecent(path: string): Promise<void>;
  clearRecent(): Promise<void>;

  /** Replaces the autosave of that id, which the page makes up. */
  autosave(id: string, work: UnsavedWork): Promise<void>;
  discardAutosave(id: string): Promise<void>;
  /** The latest first, without those of other hosts that still run. */
  listAutosaves(): Promise<Autosave[]>;
  /** Grants its scene and what that names. */
  readAutosave(id: string): Promise<UnsavedWork>;

  gpuStatus(): Promise<GpuStatus>;
  listGpus(): Promise<Gpu[]>;
  /** For the next launch. */
  chooseGpu(choice: GpuChoice): Promise<void>;
  /** Whether the choice in use gave a device. One that did not is given up for the automatic one. */
  reportGpu(hasStarted: boolean): Promise<void>;
  /** Starts again with that file open. False if the host has no window of its own, so the page must reload itself. */
  relaunch(path: string | null): Promise<boolean>;

  log(text: string): Promise<void>;
  readLog(): Promise<string>;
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
  /** The user's usual folders. */
  places: { name: string; path: string }[];
  /** Folders, then the files that are wanted. */
  entries: { name: string; path: string; isFolder: boolean }[];
}

export interface UnsavedWork {
  /** The scene or model that was open. */
  path: string;
  /** As JSON. */
  document: string;
  sources: Record<string, string>;
  /** What differed from the disk. */
  edited: { document: boolean; sources: string[] };
}

export interface Autosave {
  id: string;
  path: string;
  /** In milliseconds since 1970. */
  savedAt: number;
}

/** Their files in `scenes`. The first is the default. */
export const START_SCENES = {
  showcase: 'showcase.scene.json',
  welcome: 'welcome.scene.json',
  studio: 'templates/studio.scene.json',
};
export type StartScene = keyof typeof START_SCENES;

export const startSceneIn = ({ startScene }: Record<string, unknown>): StartScene =>
  (Object.keys(START_SCENES) as StartScene[]).find((name) => name === startScene) ?? 'showcase';

export const GPU_CHOICES = ['automatic', 'high-performance', 'low-power', 'software'] as const;
export type GpuChoice = (typeof GPU_CHOICES)[number];

export interface GpuStatus {
  inUse: GpuChoice;
  chosen: GpuChoice;
  /** The choice that this launch gave up, because it did not start. */
  failed?: GpuChoice;
}

export interface Gpu {
  name: string;
  /** The choice that leads to it, where the system says. */
  choice?: GpuChoice;
}

/** Errors travel as values, since neither transport carries a thrown one intact. */
export type Reply = { value?: unknown } | { error: string };

/** What the desktop asks of the page: to open a file, which is granted, or to settle unsaved work and close. */
export type Request = { open: string } | 'close';

/** What the preload puts on `window.rayscope`. A browser has none. */
export interface DesktopBridge {
  send(method: keyof Host, args: unknown[]): Promise<Reply>;
  /** Grants a file that the user dropped on the window. The reply is its path. */
  drop(file: File): Promise<Reply>;
  onCommand(listener: (command: CommandId) => void): void;
  onRequest(listener: (request: Request) => void): void;
}

export const Channel = {
  host: 'rayscope:host',
  drop: 'rayscope:drop',
  command: 'rayscope:command',
  request: 'rayscope:request',
} as const;

/** In the order in which a drop of several kinds chooses its main files. */
export const EXTENSIONS = {
  scene: ['scene.json'],
  model: ['glb', 'gltf', 'obj', 'ply', 'stl'],
  environment: ['hdr', 'exr', 'pfm'],
  texture: ['png', 'jpg', 'jpeg', 'webp', 'ktx2', 'tga'],
};
export type FileKind = keyof typeof EXTENSIONS;

const IMAGES = [...EXTENSIONS.environment, ...EXTENSIONS.texture];

/** What a dialog can ask for. */
export const WANTED = {
  open: {
    title: 'Open a model or a scene',
    name: 'Scenes and models',
    extensions: ['scene.json', ...EXTENSIONS.model],
  },
  model: { title: 'Choose a model', name: 'Models', extensions: EXTENSIONS.model },
  texture: { title: 'Choose a texture', name: 'Images', extensions: IMAGES },
  environment: { title: 'Choose an environment', name: 'Images', extensions: IMAGES },
  data: { title: 'Choose a data file', name: 'Data', extensions: ['json', 'bin', 'glbin', 'glbuf', 'dat', 'raw'] },
};
export type Wanted = keyof typeof WANTED;

export function hasExtension(name: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
}

export function kindOf(name: string): FileKind | undefined {
  return (Object.keys(EXTENSIONS) as FileKind[]).find((kind) => hasExtension(name, EXTENSIONS[kind]));
}

export const isOpenable = (name: string): boolean => hasExtension(name, WANTED.open.extensions);

export function withSceneSuffix(name: string): string {
  return /\.scene\.json$/i.test(name) ? name : name.replace(/(\.scene|\.json)?$/i, '.scene.json');
}
