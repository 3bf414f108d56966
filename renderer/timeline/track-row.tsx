import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { editScene } from '../authoring/edit-scene.ts';
import { deleteKey, isAt, moveKey } from '../authoring/keyframes.ts';
import { select } from '../authoring/selection.ts';
import { dragSideways } from '../controls/drag.ts';
import { decimal } from '../controls/format.ts';
import { beginGesture, transact } from '../project/history.ts';
import type { Track } from './animating.ts';
import { frameRateOf, goTo, lengthOf, onFrame } from './playback.ts';

export function TrackRow({
  track: { name, path, key, keyframes },
  isSelected,
}: {
  track: Track;
  isSelected: boolean;
}): ReactNode {
  const length = useStore(lengthOf);
  const now = useStore((state) => keyframes.findIndex((each) => isAt(each, state.view.time)));
  const move = (from: number, to: number): void => editScene('Move key', (scene) => moveKey(scene, path, from, to));

  function onPointerDown(press: PointerEvent<HTMLElement>, time: number): void {
    if (press.button !== 0) return;
    const secondsPerPixel = length / (press.currentTarget.parentElement?.clientWidth ?? 1);
    const gesture = beginGesture('Move key');
    dragSideways(press, {
      ...gesture,
      move: (pixels) => gesture.update(() => move(time, onFrame(time + pixels * secondsPerPixel))),
      click: () => goTo(time),
    });
  }

  function onKeyDown(event: KeyboardEvent, time: number): void {
    const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const to = onFrame(time + (frames ?? 0) / frameRateOf(useStore.getState()));
    if (frames) {
      if (!keyframes.some((each) => isAt(each, to)))
        transact('Move key', () => move(time, to), { merge: `key ${path}` });
    } else if (event.key === 'Delete' || event.key === 'Backspace') {
      editScene('Delete key', (scene) => deleteKey(scene, path, time));
    } else if (event.key === 'Enter') goTo(time);
    else return;
    event.preventDefault();
  }

  return (
    <li className="track" aria-current={isSelected}>
      <button type="button" className="clip" title={name} onClick={() => key && select([key])}>
        {name}
      </button>
      <div className="lane">
        {[...keyframes.entries()].map(([index, { time, ...fields }]) => (
          <button
            key={index}
            type="button"
            className="key"
            aria-label={`Key of ${name} at ${decimal(time, 2)} s`}
            aria-current={index === now}
            title={`${decimal(time, 2)} s: ${Object.keys(fields).join(', ')}\nDrag to move it. Delete removes it.`}
            style={{ left: `${100 * Math.min(1, time / length)}%` }}
            onPointerDown={(press) => onPointerDown(press, time)}
            onKeyDown={(event) => onKeyDown(event, time)}
          />
        ))}
      </div>
    </li>
  );
}
