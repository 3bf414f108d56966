import type { PanelId } from './panels.ts';

export type WorkspaceId = 'scene' | 'pipeline' | 'debug' | 'compare';

/** One group of tabs, or two with the lower one's share of the height. */
export interface Column {
  upper: PanelId[];
  lower?: { tabs: PanelId[]; share: number };
}

/** Widths are in pixels, for a window of 1280 × 720. */
export interface Workspace {
  label: string;
  left: Column & { width: number };
  /** `beside` goes to the right of the upper group, with its share of the width. */
  centre: Column & { beside?: { tabs: PanelId[]; share: number } };
  right: Column & { width: number };
}

export const WORKSPACES: Record<WorkspaceId, Workspace> = {
  scene: {
    label: 'Scene',
    left: { width: 250, upper: ['outliner'], lower: { tabs: ['examples'], share: 0.36 } },
    centre: { upper: ['viewport', 'render'], lower: { tabs: ['timeline', 'problems'], share: 0.21 } },
    right: { width: 320, upper: ['properties', 'output', 'parameters', 'pixel'] },
  },
  pipeline: {
    label: 'Pipeline',
    left: { width: 180, upper: ['files'], lower: { tabs: ['variants'], share: 0.42 } },
    centre: { upper: ['viewport'], lower: { tabs: ['graph'], share: 0.52 } },
    right: {
      width: 470,
      upper: ['source'],
      lower: { tabs: ['problems', 'table', 'culling', 'parameters'], share: 0.34 },
    },
  },
  debug: {
    label: 'Debug',
    left: { width: 280, upper: ['tree'] },
    centre: {
      upper: ['viewport'],
      beside: { tabs: ['rays3d'], share: 0.42 },
      lower: { tabs: ['graph', 'why', 'survey', 'problems'], share: 0.45 },
    },
    right: {
      width: 330,
      upper: ['payload', 'pixel', 'parameters', 'culling'],
      lower: { tabs: ['line', 'source', 'table'], share: 0.38 },
    },
  },
  compare: {
    label: 'Compare',
    left: { width: 240, upper: ['variants'], lower: { tabs: ['parameters', 'problems'], share: 0.42 } },
    centre: {
      upper: ['pictures'],
      lower: { tabs: ['timings', 'counters', 'stages', 'graph', 'audit', 'sweep', 'parting'], share: 0.42 },
    },
    right: { width: 320, upper: ['verdict'] },
  },
};

export function panelsOf(id: WorkspaceId): PanelId[] {
  const { left, centre, right } = WORKSPACES[id];
  const inColumns = [left, centre, right].flatMap(({ upper, lower }) => [...upper, ...(lower?.tabs ?? [])]);
  return [...inColumns, ...(centre.beside?.tabs ?? [])];
}
