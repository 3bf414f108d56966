import { create } from 'zustand';
import type { Diagnostic } from '../../engine/compiler/diagnostic.ts';
import type { Schedule } from '../../engine/compiler/lower/context.ts';
import type { Comparison, Sweep } from '../../engine/profile/report.ts';
import { variantNames } from '../../engine/scene/document/variants.ts';
import { type State, useStore } from '../app/store.ts';
import type { LiveReport, Parting, Progress, Source } from '../worker/comparison/messages.ts';

export const SIDES = ['A', 'B'] as const;
export const MODES = { side: 'Side by side', wipe: 'Wipe', flicker: 'Flicker', difference: 'Difference' };

export interface Result<Report> {
  report: Report;
  /** What was timed. */
  of: Pick<State, 'project' | 'view'>;
  isOutOfDate: boolean;
}

export interface CompareState extends LiveReport {
  /** A's, then B's. A scene with one variant has no B until an image is chosen. */
  sources: Source[];
  mode: keyof typeof MODES;
  /** How much of the width A has, from 0 to 1. */
  wipe: number;
  gain: number;
  /** Left out: that of the kind of picture. */
  tolerance?: number;
  parting?: { x: number; y: number; found?: Parting; failure?: string };

  schedule: Schedule;
  seconds: number;
  /** As WIDTHxHEIGHT, or empty for the scene's own. */
  size: string;
  /** Variants to time besides A and B. */
  others: readonly string[];
  /** Set while a run should start as soon as there is a picture. */
  isRunWanted: boolean;
  progress?: Progress;
  /** Why the last run has no result. */
  setback?: { message: string; diagnostics?: readonly Diagnostic[] };
  timing?: Result<Comparison>;
  sweep?: Result<Sweep>;
}

/** What goes with the open file. */
export const BLANK = {
  errors: [],
  mismatch: undefined,
  measurement: undefined,
  map: undefined,
  parting: undefined,
  others: [],
  isRunWanted: false,
  setback: undefined,
  timing: undefined,
  sweep: undefined,
} satisfies Partial<CompareState>;

export const useCompare = create<CompareState>(() => ({
  ...BLANK,
  sources: [],
  mode: 'side',
  wipe: 0.5,
  gain: 4,
  schedule: 'fused',
  seconds: 2,
  size: '',
}));

export const listVariants = ({ project }: State = useStore.getState()): string[] =>
  project ? variantNames(project.document) : [];

export const variantOf = (source?: Source): string | undefined =>
  source && 'variant' in source ? source.variant : undefined;

export const nameOf = (source: Source): string =>
  'image' in source ? source.image.name : (source.variant ?? 'This scene');

export function chooseSource(side: number, source: Source): void {
  useCompare.setState(({ sources }) => ({ sources: Object.assign([...sources], { [side]: source }) }));
}
