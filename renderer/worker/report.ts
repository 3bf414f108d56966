import type { Diagnostic } from '../../engine/compiler/diagnostic.ts';
import type { Fault } from '../../engine/compiler/faults.ts';
import type { TimerFacts } from '../../engine/profile/timer.ts';
import type { Patch } from '../../engine/scene/document/edit.ts';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import type { MissingFile } from '../../engine/scene/load-assets.ts';
import type {
  Bounds,
  Camera,
  Environment,
  Light,
  Pipeline,
  ShaderTable,
  Value,
  Vec3,
} from '../../engine/scene/scene.ts';
import type { FilmSettings, Tracer } from '../../engine/tracer/tracer.ts';
import type { FrameStatus } from './frame-loop.ts';
import type { Usage } from './usage.ts';

/** All that the user edits. The page owns it, and the worker follows. Treat it as immutable. */
export interface Project {
  document: SceneDocument;
  /** The texts of the scene's own shader files, by their paths from its folder. */
  sources: Readonly<Record<string, string>>;
}

/** Brings the worker up to date with the page. */
export interface Update {
  serial: number;
  revision: number;
  path: string;
  /** To the project. */
  patches: readonly Patch[];
  view: View;
}

/** What the page chooses about the open file. */
export interface View {
  variant?: string;
  time: number;
  /** The working view. Left out, the scene's own camera is used. */
  camera?: Camera;
  pin?: Pin;
}

/** What the picture is held to, whatever the window's size. */
export interface Pin {
  width: number;
  height: number;
  samples: number;
  seed: number;
}

/** What a variant comes to, as lines of text to compare with another's. */
export interface VariantSummary {
  sources: readonly { file: string; text: string }[];
  table: readonly string[];
  calls: readonly string[];
  instances: readonly string[];
  settings: readonly string[];
}

/** What the worker tells the page. Each part is sent only when it changes, and none holds geometry or pixels. */
export interface Report {
  adapter?: { name: string; isSoftware: boolean };
  timer?: TimerFacts;
  /** Why nothing can be traced any more. */
  fatal?: string;
  loading?: { path: string; step: string; fraction?: number };
  file?: FileFacts;
  /** Comes with `file`: what is on disk. */
  saved?: Project;
  /** Shader files that an edit made the worker read. */
  foundSources?: Project['sources'];
  /** What the document names and the scene is without. */
  missing?: readonly MissingFile[];
  /** That of the last update which the rest of the report reflects. */
  followedRevision: number;
  /** False until the open file's shaders have compiled once. */
  hasPicture: boolean;
  /** A new object whenever the tracer takes a new scene. `film` is the pinned or full size. */
  picture?: { film: FilmSettings };
  scene?: SceneFacts;
  /** The scene's own camera, as last seen. `scene.camera` is the one in use. */
  ownCamera?: Camera;
  objects: readonly ObjectRow[];
  /** As last edited, whether it compiles or not. Its sources include the shipped files. */
  pipeline?: Pipeline;
  table?: ShaderTable;
  usage?: Usage;
  params: Tracer['params'];
  trees?: Tracer['trees'];
  status?: FrameStatus;
  /** While `render.denoise` is on and the picture rests. `samples` are those of the denoised picture in view. */
  denoising?: { isBusy: boolean; samples?: number; error?: string };
  /** Of the survey under way, from 0 to 1. */
  surveyProgress?: number;
  /** Why the picture is older than the view. */
  viewErrors: readonly Diagnostic[];
  faults: readonly Fault[];
  warnings: readonly string[];
}

export interface FileFacts {
  /** Counts the files opened, so that a view meant for the last one is not applied to this one. */
  serial: number;
  path: string;
}

export interface SceneFacts {
  triangles: number;
  materials: number;
  lights: Record<Light['type'], number>;
  bounds: Bounds;
  camera: Camera;
  environment: Environment;
  duration: number;
  params: Readonly<Record<string, Value>>;
}

export interface ObjectRow {
  key: string;
  name: string;
  isProcedural: boolean;
  /** The rule that dropped the object, or some of its sub-meshes. */
  culled?: { reason: string; isPartly: boolean };
}

export interface ObjectFacts {
  name: string;
  position: Vec3;
  bounds?: Bounds;
  id: number;
  mask: number;
  tableOffset: number;
  isAnimated: boolean;
  subMeshes: readonly SubMeshFacts[];
}

export interface SubMeshFacts {
  material: string;
  baseColor: Vec3;
  texture?: { width: number; height: number };
  triangles: number;
  boxes: number;
  isOpaque: boolean;
  dropped?: string;
}

export interface PixelFacts {
  x: number;
  y: number;
  samples: number;
  linear: number[];
  layers: Record<string, number[]>;
  /** Display colours of the square around the pixel, row by row. Undefined outside the picture. */
  loupe: (number[] | undefined)[];
}

export const LOUPE_SIDE = 9;
