import type { PanelId } from './panels.ts';

export type WorkspaceId = 'scene' | 'pipeline' | 'debug' | 'compare';

/** One panel, or two with the upper one's share of the height. */
export interface Column {
  width: number;
  panels: [PanelId] | [PanelId, PanelId];
  upperShare?: number;
}

/** Panels around the viewport. Sizes are in pixels, for a window of 1280 × 720 or more. */
export interface Workspace {
  label: string;
  left: Column;
  right: Column;
  below: { height: number; tabs: PanelId[] };
}

export const WORKSPACES: Record<WorkspaceId, Workspace> = {
  scene: {
    label: 'Scene',
    left: { width: 250, panels: ['outliner', 'examples'], upperShare: 0.4 },
    right: { width: 280, panels: ['properties', 'parameters'], upperShare: 0.72 },
    below: { height: 112, tabs: ['timeline', 'problems'] },
  },
  pipeline: {
    label: 'Pipeline',
    left: { width: 190, panels: ['files'] },
    right: { width: 540, panels: ['source'] },
    below: { height: 250, tabs: ['table', 'parameters', 'problems'] },
  },
  debug: {
    label: 'Debug',
    left: { width: 250, panels: ['outliner', 'properties'], upperShare: 0.4 },
    right: { width: 280, panels: ['pixel'] },
    below: { height: 140, tabs: ['problems', 'table'] },
  },
  compare: {
    label: 'Compare',
    left: { width: 250, panels: ['variants', 'parameters'] },
    right: { width: 280, panels: ['pixel'] },
    below: { height: 180, tabs: ['table', 'problems'] },
  },
};
