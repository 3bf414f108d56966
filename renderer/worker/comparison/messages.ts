/** What the Compare workspace and the worker tell each other. */
import type { Diagnostic } from '../../../engine/compiler/diagnostic.ts';
import type { Schedule } from '../../../engine/compiler/lower/context.ts';
import type { Capture } from '../../../engine/inspect/capture.ts';
import type { Divergence } from '../../../engine/inspect/divergence.ts';
import type { ImageDifference } from '../../../engine/profile/image-difference.ts';
import type { Comparison, Sweep } from '../../../engine/profile/report.ts';
import type { Camera, Scene } from '../../../engine/scene/scene.ts';
import type { Size } from '../frame-loop.ts';

/** `id` tells one choice of a file from another, as a message copies the file. */
export interface ImageSource {
  image: File;
  id: string;
}

/** What one side shows. A scene without variants is a variant with no name. */
export type Source = { variant?: string } | ImageSource;

export interface Measurement extends ImageDifference {
  /** Of each rendered side. */
  samples: number;
  /** Whether one side has only 8 bits, so that displayed values were compared in place of linear ones. */
  isOfDisplay: boolean;
}

/** The largest difference of each pixel's channels. */
export interface DifferenceMap extends Size {
  values: Float32Array;
}

export interface LiveReport {
  /** For each side, why it has no picture or a faulty one. */
  errors: (readonly Diagnostic[])[];
  /** Why two pictures cannot be compared. */
  mismatch?: string;
  /** The camera that both share. */
  camera?: Camera;
  /** The full size. */
  film?: Size;
  measurement?: Measurement;
  map?: DifferenceMap;
}

export interface Parting {
  captures: Capture[];
  divergence?: Divergence;
}

export interface TimingRequest {
  variants: string[];
  schedule: Schedule;
  seconds: number;
  /** Left out: the scene's own, or less on a slow adapter. */
  size?: Size;
  sweep?: { name: string; points: { value: number | string; size?: Size; params?: Scene['params'] }[] };
}

export interface Progress {
  step: string;
  fraction?: number;
}

export type TimingOutcome = { report: Comparison | Sweep } | { refusal: readonly Diagnostic[] } | { stopped: string };
