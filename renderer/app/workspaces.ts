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
  centre: Column;
  right: Column & { width: number };
}

export const WORKSPACES: Record<WorkspaceId, Workspace> = {
  scene: {
    label: 'Scene',
    left: { width: 250, upper: ['outliner'], lower: { tabs: ['examples'], share: 0.64 } },
    centre: { upper: ['viewport'], lower: { tabs: ['timeline', 'problems'], share: 0.17 } },
    right: { width: 280, upper: ['properties'], lower: { tabs: ['parameters'], share: 0.36 } },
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
    left: { width: 250, upper: ['outliner'], lower: { tabs: ['properties'], share: 0.6 } },
    centre: { upper: ['viewport'], lower: { tabs: ['problems', 'table'], share: 0.22 } },
    right: { width: 280, upper: ['pixel'] },
  },
  compare: {
    label: 'Compare',
    left: { width: 250, upper: ['variants'], lower: { tabs: ['parameters'], share: 0.5 } },
    centre: { upper: ['viewport'], lower: { tabs: ['table', 'problems'], share: 0.28 } },
    right: { width: 280, upper: ['pixel'] },
  },
};

export function panelsOf(id: WorkspaceId): PanelId[] {
  const { left, centre, right } = WORKSPACES[id];
  return [left, centre, right].flatMap(({ upper, lower }) => [...upper, ...(lower?.tabs ?? [])]);
}
