import type { SerializedDockview } from 'dockview-react';
import { create } from 'zustand';
import type { Diagnostic } from '../../engine/compiler/diagnostic.ts';
import type { Capture } from '../../engine/inspect/capture.ts';
import type { Pick } from '../debug/pick.ts';
import type { Step } from '../debug/timeline.ts';
import type { GraphMarks } from '../graph/state.ts';
import type { DiskChange } from '../project/disk.ts';
import type { Project, Report, View } from '../worker/report.ts';
import type { PanelId } from './panels.ts';
import type { WorkspaceId } from './workspaces.ts';

export interface State extends Report {
  /** Change it only through `renderer/project`. */
  project?: Project;
  /** What Undo and Redo would do. */
  history: { undo?: string; redo?: string };
  /** Counts the updates sent to the worker. While `followedRevision` is behind, errors are of an older text. */
  revision: number;
  /** The names in the scene's folder, which a new file must avoid. */
  neighbours: readonly string[];
  /** Files that changed both here and on disk. */
  conflicts: readonly DiskChange[];
  view: View;
  /** Why the last command failed, as when a file did not open. */
  errors: readonly Diagnostic[];
  /** The keys of objects, model nodes, lights and cameras. The last is the active one. */
  selection: readonly string[];
  isPlaying: boolean;
  isPaused: boolean;
  dialog?: 'palette' | 'differences' | 'pin';
  /** Where the pointer last was in the picture, from 0 to 1. */
  pointer: { u: number; v: number };
  source?: { file: string; line?: number; column?: number };
  /** The sample that the debugger is asked for, its events, and where in them it stands. */
  pick?: Pick;
  capture?: Capture;
  step?: Step;
  /** The line at which the debugger stands. */
  currentLine?: { file: string; line: number };
  graphMarks: GraphMarks;
  workspace: WorkspaceId;
  /** Asks the dock to bring a panel to the front. */
  wantedPanel?: PanelId;
  /** Counts resets of the layout, each of which rebuilds the dock. */
  layoutResets: number;
}

export const FIRST_VIEW: View = { time: 0 };

export const useStore = create<State>(() => ({
  history: {},
  neighbours: [],
  conflicts: [],
  revision: 0,
  followedRevision: 0,
  hasPicture: false,
  objects: [],
  params: [],
  viewErrors: [],
  faults: [],
  warnings: [],
  view: FIRST_VIEW,
  errors: [],
  selection: [],
  isPlaying: false,
  isPaused: false,
  pointer: { u: 0.5, v: 0.5 },
  graphMarks: {},
  workspace: 'scene',
  layoutResets: 0,
}));

export function changeView(change: Partial<View>): void {
  useStore.setState(({ view }) => ({ view: { ...view, ...change } }));
}

/** Switches to a workspace that has the panel, if this one does not. */
export function showPanel(wantedPanel: PanelId): void {
  useStore.setState({ wantedPanel });
}

export function showError({ message }: Error): void {
  useStore.setState({ errors: [{ message }] });
}

/** Does what the user asked for, and says why if that fails. */
export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch(showError);
}

interface Settings {
  theme: 'dark' | 'light';
  sampleLimit: number;
  keymap: 'default' | 'blender';
  layouts: Partial<Record<WorkspaceId, SerializedDockview>>;
}

/** The host keeps them from one launch to the next. */
export const useSettings = create<Settings>(() => ({
  theme: 'dark',
  sampleLimit: 1024,
  keymap: 'default',
  layouts: {},
}));

/** The pinned number of samples, or else the viewport's own limit. */
export function useSampleLimit(): number {
  const pinned = useStore((state) => state.view.pin?.samples);
  return useSettings((settings) => pinned ?? settings.sampleLimit);
}
