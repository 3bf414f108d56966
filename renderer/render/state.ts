import { create } from 'zustand';
import type { Diagnostic } from '../../engine/compiler/diagnostic.ts';
import type { SequenceProgress } from '../../engine/render/sequence.ts';
import type { Look } from '../../engine/tracer/display.ts';
import type { State } from '../app/store.ts';
import { resolvedDocument } from '../project/index.ts';
import type { Kept, Print } from '../worker/render.ts';
import type { PictureFormat } from '../worker/render-layers.ts';
import type { Project, View } from '../worker/report.ts';

/** The viewport's own picture, which is always the first in the list. */
export const LIVE = 0;

/** A render or a snapshot, with what the page needs to go back to it. */
export interface Shot extends Kept {
  name: string;
  /** A snapshot's own. A render follows the scene's, so that it can be exposed afterwards. */
  look?: Look;
  /** A render that is in no file yet. It may have taken hours, so it is never dropped unasked. */
  isUnsaved: boolean;
  /** The scene's name. */
  stem: string;
  /** `serial` is of the file that was open. */
  origin: { project: Project; view: View; serial: number };
}

/** The picture's place in the panel: a zoom of 1 fits it, and the offset is in the page's pixels. */
export interface Framing {
  zoom: number;
  x: number;
  y: number;
}

export const FITTED: Framing = { zoom: 1, x: 0, y: 0 };

interface RenderState {
  shots: readonly Shot[];
  shown: number;
  /** What the shown picture is wiped against. */
  reference?: number;
  wipe: number;
  layer?: string;
  /** Stops added to every picture in the panel, to look into shadows and highlights. */
  boost: number;
  framing: Framing;
  isDrawingRegion?: boolean;
  /** Present while a render runs. */
  job?: { progress?: SequenceProgress; preview?: Print; frames?: number; isEnding?: boolean };
  errors: readonly Diagnostic[];
  notice?: string;
  /** Left out: the scene's, if it has one. */
  usesViewCamera?: boolean;
  sequence: { first?: number; last?: number; format: PictureFormat };
}

export const useRender = create<RenderState>(() => ({
  shots: [],
  shown: LIVE,
  wipe: 0.5,
  boost: 0,
  framing: FITTED,
  errors: [],
  sequence: { format: 'png' },
}));

const NO_SETTINGS = {};

/** The scene's `render` section. Also a selector. */
export const renderSection = (state?: State): NonNullable<ReturnType<typeof resolvedDocument>['render']> =>
  resolvedDocument(state).render ?? NO_SETTINGS;

export const hasOwnCamera = (state?: State): boolean => Object.keys(resolvedDocument(state).cameras ?? {}).length > 0;

export function lookOf(scene: Look, shot?: Shot, boost = 0): Required<Look> {
  const { exposure = 0, toneCurve = 'srgb' } = shot?.look ?? scene;
  return { exposure: exposure + boost, toneCurve };
}

/** Whether closing the page would lose a render, finished or not. */
export function hasUnsavedRender(): boolean {
  const { job, shots } = useRender.getState();
  return job !== undefined || shots.some(({ isUnsaved }) => isUnsaved);
}
