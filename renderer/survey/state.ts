import { create } from 'zustand';
import type { Measure } from '../../engine/inspect/counts.ts';
import type { Search } from '../../engine/inspect/probe-memory.ts';
import type { SearchResult } from '../../engine/inspect/survey.ts';
import type { Heat, Order } from '../worker/surveys.ts';
import type { Region } from './region.ts';

export type SurveyTool = 'heat' | 'search' | 'order';
export type Tool = SurveyTool | 'paths';

export type Result =
  ({ tool: 'heat' } & Heat) | ({ tool: 'search'; search: Search } & SearchResult) | ({ tool: 'order' } & Order);

interface SurveyState {
  tool: Tool;
  /** The heat map that is on. */
  measure?: Measure;
  samples: Record<SurveyTool, number>;
  isRunning: boolean;
  /** Of the present picture, and shown over it. */
  result?: Result;
  /** The last heat maps, whose numbers stay in the panel while the next are counted. */
  heat?: Heat;
  error?: string;
  region?: Region;
  isChoosingRegion: boolean;
  /** `isMarked` is unknown until the filter's kernel has compiled. */
  filter?: { pattern: string; isMarked?: boolean };
}

export const useSurvey = create<SurveyState>(() => ({
  tool: 'heat',
  samples: { heat: 1, search: 4, order: 1 },
  isRunning: false,
  isChoosingRegion: false,
}));

export const MEASURES: Record<Measure, { label: string; title: string }> = {
  boxes: { label: 'Boxes', title: 'Box tests a sample' },
  triangles: { label: 'Triangles', title: 'Triangle tests a sample' },
  anyHits: { label: 'Any-hit', title: 'Any-hit calls a sample' },
  rays: { label: 'Rays', title: 'Rays a sample' },
  depth: { label: 'Depth', title: 'Rays in the longest path' },
};

export const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];
