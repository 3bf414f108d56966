import { Quaternion, type Vector2, Vector3 } from 'three';
import { lookUp } from '../../../engine/scene/records.ts';
import { engine } from '../../app/engine.ts';
import { useStore } from '../../app/store.ts';
import { setItemFields } from '../../authoring/edit-scene.ts';
import { beginGesture } from '../../project/history.ts';
import { resolvedDocument } from '../../project/index.ts';
import type { Piece, Pieces } from '../../worker/scene-queries.ts';
import { type Drag, deferred, lastPointer, type Modifiers, pointerOf, runDrag } from '../drag.ts';
import { currentSight } from '../navigation.ts';
import type { Sight } from '../sight.ts';
import { useViewport, type ViewportState } from '../state.ts';
import { beforeTurntable } from '../turntable.ts';
import { applyChange, type Changed, frameOf } from './apply-change.ts';
import { AXES, type Axis, type Frame, type Grip, type Operation, Pull, type Snap } from './pull.ts';

export const VERBS: Record<Operation, string> = { move: 'Move', rotate: 'Rotate', scale: 'Scale' };

export function snapFor({ ctrlKey, metaKey }: Modifiers): Snap | undefined {
  const { isSnapping, snap } = useViewport.getState();
  return isSnapping !== (ctrlKey || metaKey) ? snap : undefined;
}

/** A scale is along an object's own axes. A sun, which has no place, turns about the middle of the view. */
export function gizmoFrame(
  pieces: readonly Piece[],
  operation: Operation,
  space: ViewportState['space'],
  sight: Sight,
): Frame | undefined {
  const frame = frameOf(pieces, space === 'local' || operation === 'scale');
  if (frame || operation !== 'rotate' || pieces.length === 0) return frame;
  return { origin: new Vector3(...sight.camera.target), axes: new Quaternion() };
}

/** One undo step of changes to pieces. Their handles follow at once, and do not wait for the tracer. */
export function beginChanging(label: string): Pick<Drag, 'end' | 'cancel'> & {
  update(changes: readonly Changed[], readout: string): void;
} {
  const gesture = beginGesture(label);
  const { pieces, piecesOf } = useViewport.getState();
  const [{ cameras }, { project, view }] = [resolvedDocument(), useStore.getState()];
  const wereCurrent = piecesOf.document === project?.document;
  return {
    update(changes, readout) {
      const edits = changes.map(({ piece: { path, name, camera }, fields }) => {
        const unturned = path[0] === 'cameras' && camera && beforeTurntable(camera, lookUp(cameras, name), view.time);
        return { path, fields: { ...fields, ...unturned } };
      });
      gesture.update(() => setItemFields(label, edits));
      const byKey = new Map(changes.map(({ piece }) => [piece.key, piece]));
      const renew = (list: readonly Piece[]): Piece[] => list.map((piece) => byKey.get(piece.key) ?? piece);
      useViewport.setState({ readout, pieces: { selected: renew(pieces.selected), handles: renew(pieces.handles) } });
      if (wereCurrent)
        useViewport.setState({ piecesOf: { ...piecesOf, document: useStore.getState().project?.document } });
    },
    end: gesture.end,
    cancel() {
      gesture.cancel();
      useViewport.setState({ pieces, piecesOf });
    },
  };
}

const labelFor = (verb: string, pieces: readonly Piece[]): string =>
  `${verb} ${pieces.length === 1 ? pieces[0].name : `${pieces.length} items`}`;

/**
 * Moves, turns or scales the selection, or else the handle with `key`: while `press` lasts, or else until a click.
 * Meanwhile X, Y and Z choose an axis, and digits give the amount.
 */
export function startTransform(grip: Grip, press?: PointerEvent, key?: string): void {
  const start = press ? pointerOf(press) : lastPointer();
  const dragOf = ({ selected, handles }: Pieces): Drag | undefined =>
    transformDrag(grip, start, key === undefined ? selected : handles.filter((piece) => piece.key === key));
  const [{ project, selection }, { pieces, piecesOf }] = [useStore.getState(), useViewport.getState()];
  const areCurrent = piecesOf.document === project?.document && (key !== undefined || piecesOf.selection === selection);

  async function renew(): Promise<Pieces> {
    const renewed = await (await engine).queries.pieces(selection);
    useViewport.setState({ pieces: renewed, piecesOf: { document: project?.document, selection } });
    return renewed;
  }

  if (selection.length === 0) return;
  const drag = areCurrent ? dragOf(pieces) : deferred(renew().then(dragOf, () => undefined));
  if (!drag) return;
  useStore.setState({ isPlaying: false });
  runDrag(drag, press);
  useViewport.setState({ readout: `${VERBS[grip.operation]}: X, Y or Z for an axis, or type an amount. Esc cancels` });
}

function transformDrag(first: Grip, start: Vector2, pieces: readonly Piece[]): Drag | undefined {
  const { operation } = first;
  const { space } = useViewport.getState();
  const sight = currentSight();
  const frame = sight && gizmoFrame(pieces, operation, space, sight);
  if (!frame) return undefined;
  const changing = beginChanging(labelFor(VERBS[operation], pieces));
  let typed = '';
  let held = { grip: first, frame };
  let pull = new Pull(sight, frame, first, start);

  /** The same key again takes the other space's axis, and a third time none. */
  const constrain = (axis: Axis, isPlane: boolean): void => {
    const axes = isPlane && operation !== 'rotate' ? AXES.filter((each) => each !== axis) : [axis];
    const isAgain = axes.join() === held.grip.axes.join();
    const isOther = isAgain && held.frame === frame;
    const other = frameOf(pieces, frame.axes.w === 1) ?? { ...frame };
    held = { grip: { operation, axes: isAgain && !isOther ? [] : axes }, frame: isOther ? other : frame };
    pull = new Pull(sight, held.frame, held.grip, start);
  };

  useViewport.setState({ held });
  return {
    move(pointer: Vector2, modifiers) {
      const amount = Number.parseFloat(typed);
      const change = Number.isFinite(amount) ? pull.by(amount) : pull.to(pointer, snapFor(modifiers));
      changing.update(
        pieces.map((piece) => applyChange(piece, change)),
        change.text,
      );
      useViewport.setState({ held });
    },
    key({ type, key, shiftKey, repeat }) {
      if (type !== 'keydown' || repeat) return;
      const axis = ['x', 'y', 'z'].indexOf(key.toLowerCase());
      if (axis >= 0) constrain(axis as Axis, shiftKey);
      else if (key === 'Backspace') typed = typed.slice(0, -1);
      else if (key === '-' && operation !== 'scale') typed = typed.startsWith('-') ? typed.slice(1) : `-${typed}`;
      else if (/^[\d.,]$/.test(key) && typed.length < 12) typed += key.replace(',', '.');
    },
    end(...outcome) {
      useViewport.setState({ held: undefined, readout: undefined });
      changing.end(...outcome);
    },
    cancel() {
      useViewport.setState({ held: undefined, readout: undefined });
      changing.cancel();
    },
  };
}
