import type { Box2, Vector2 } from 'three';
import { create } from 'zustand';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import type { Vec3 } from '../../engine/scene/scene.ts';
import { type State, useStore } from '../app/store.ts';
import type { Size } from '../worker/frame-loop.ts';
import type { Pieces } from '../worker/scene-queries.ts';
import type { Layer } from '../worker/screen.ts';
import type { Frame, Grip, Operation, Snap } from './gizmo/pull.ts';

/** What the left button does in the Scene workspace. */
export type Tool = 'select' | Operation | 'orbit' | 'environment' | 'focus' | 'explain';

export interface ViewportState {
  tool: Tool;
  space: 'world' | 'local';
  /** Ctrl does the opposite. */
  isSnapping: boolean;
  snap: Snap;
  layer: Layer;
  showsOverlays: boolean;
  /** Kept apart, so that a shot is seen clean and a working view has its ground. */
  showsGrid: { shot: boolean; working: boolean };
  showsThirds: boolean;
  /** Of the canvas, in the page's pixels. */
  size: Size;
  /** What orbiting turns about, while it is in view. Left out: the camera's target. */
  pivot?: Vec3;
  /** The view is orthographic only because it looks along an axis, and orbiting ends that. */
  isAxisView: boolean;
  pieces: Pieces;
  /** What they were found for. Until the worker has answered for a newer state, a drag would put things back. */
  piecesOf: { document?: SceneDocument; selection?: readonly string[] };
  isDragging: boolean;
  /** The gizmo that is held, where it was taken. */
  held?: { grip: Grip; frame: Frame };
  box?: Box2;
  /** What a drag has done so far, or what a click did. */
  readout?: string;
  /** Marks where a click set the pivot or the focus. */
  spot?: Vector2;
  /** The pixel to explain, from 0 to 1. */
  explained?: { u: number; v: number };
}

const NO_PIECES: Pieces = { selected: [], handles: [] };

export const useViewport = create<ViewportState>(() => ({
  tool: 'move',
  space: 'world',
  isSnapping: false,
  snap: { angle: 15 },
  layer: 'picture',
  showsOverlays: true,
  showsGrid: { shot: false, working: true },
  showsThirds: false,
  size: { width: 1, height: 1 },
  isAxisView: false,
  pieces: NO_PIECES,
  piecesOf: {},
  isDragging: false,
}));

export const viewKind = ({ view }: State): 'shot' | 'working' => (view.camera ? 'working' : 'shot');

const NOTE_MS = 2500;

/** Says for a moment what a click did, and marks where. */
export function note(readout: string, spot?: Vector2): void {
  useViewport.setState({ readout, spot });
  setTimeout(() => {
    useViewport.setState((state) => ({
      readout: state.readout === readout ? undefined : state.readout,
      spot: state.spot === spot ? undefined : state.spot,
    }));
  }, NOTE_MS);
}

useStore.subscribe(({ file }, before) => {
  if (file?.serial === before.file?.serial) return;
  useViewport.setState({ pivot: undefined, isAxisView: false, pieces: NO_PIECES, explained: undefined });
});
