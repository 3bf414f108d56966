import { create } from 'zustand';
import { type State, useStore } from '../app/store.ts';
import type { FollowedField } from './fields.ts';
import { type Timeline, timelineOf } from './timeline.ts';

interface DebugState {
  /** A newer capture than the one shown is on its way. */
  isCapturing: boolean;
  failure?: string;
  collapsed: ReadonlySet<number>;
  followed?: FollowedField;
}

/** What only the debugger's own panels need. */
export const useDebug = create<DebugState>(() => ({ isCapturing: false, collapsed: new Set() }));

export const currentTimeline = ({ capture }: State = useStore.getState()): Timeline | undefined =>
  capture && timelineOf(capture.events);

export function setCollapsed(events: readonly number[], isCollapsed: boolean): void {
  const collapsed = new Set(useDebug.getState().collapsed);
  const { size } = collapsed;
  for (const event of events) collapsed[isCollapsed ? 'add' : 'delete'](event);
  if (collapsed.size !== size) useDebug.setState({ collapsed });
}
