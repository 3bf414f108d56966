import { entriesOf } from '../../engine/scene/document/entries.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import { documentCamera } from '../../engine/scene/evaluation/camera.ts';
import { cameraKey, objectKey, parseKey } from '../../engine/scene/keys.ts';
import { lookUp } from '../../engine/scene/records.ts';
import { useStore } from '../app/store.ts';
import { selected } from '../authoring/actions.ts';
import { addEntry, cameraEntryOf, tidy } from '../authoring/adding.ts';
import { editScene } from '../authoring/edit-scene.ts';
import { query, withAnswer } from '../authoring/evaluated.ts';
import { type Change, setFields } from '../authoring/fields.ts';
import { type Keyframe, keyChange, trackOf } from '../authoring/keyframes.ts';
import { isNode } from '../authoring/structure.ts';
import { viewNow } from '../authoring/view.ts';
import { resolvedDocument } from '../project/index.ts';
import { showView } from '../viewport/navigation.ts';
import { shotName } from '../viewport/shot.ts';
import { lengthOf, togglePlaying } from './playback.ts';

export interface Track {
  name: string;
  /** To what holds its keyframes. */
  path: FieldPath;
  /** A parameter has none. */
  key?: string;
  keyframes: readonly Keyframe[];
}

export function tracksOf({ cameras = {}, objects = {}, paramAnimation = {} }: Sections): Track[] {
  const ofEntries = (
    section: string,
    entries: Record<string, { animation?: { keyframes?: Keyframe[] } }>,
    keyOf: (name: string) => string,
  ) => {
    const { names, values } = entriesOf(entries);
    return values.flatMap(({ animation: { keyframes } = {} }, index): Track | [] =>
      keyframes
        ? { name: names[index], path: trackOf([section, names[index]]), key: keyOf(names[index]), keyframes }
        : [],
    );
  };
  return [
    ...ofEntries('cameras', cameras, cameraKey),
    ...Object.entries(paramAnimation).map(([name, { keyframes }]) => ({
      name,
      path: ['paramAnimation', name],
      keyframes,
    })),
    ...ofEntries('objects', objects, objectKey),
  ];
}

/** Without a length of its own, the timeline would shrink to the last key. */
export function animate(label: string, changesOf: (scene: Sections, time: number) => Change[]): void {
  const state = useStore.getState();
  editScene(label, (scene) =>
    setFields(scene, [[['duration'], lengthOf(state)], ...changesOf(scene, state.view.time)]),
  );
}

/** Keys the whole transform of each selected object and the place of each camera. With nothing selected, the shot's. */
function setKeys(): Promise<void> {
  const shot = shotName();
  const keys = selected().length > 0 || shot === undefined ? selected() : [cameraKey(shot)];
  return withAnswer(
    () => query.wholes(keys),
    (items) => {
      const keyable = items.filter(({ key }) => !isNode(key) && parseKey(key).section !== 'lights');
      if (keyable.length === 0)
        throw new Error('Objects and cameras take keyframes. Lights and parts of a model do not.');
      animate('Set key', (scene, time) =>
        keyable.map(({ key, path, transform }) => {
          const { section, name } = parseKey(key);
          const entry = section === 'cameras' ? lookUp(scene.cameras, name) : undefined;
          if (!entry) return keyChange(scene, trackOf(path), time, transform);
          // A turntable is applied after the keys, so it must not get into them.
          const { eye, target } = documentCamera({ ...entry, animation: { ...entry.animation, orbit: 0 } }, time);
          return keyChange(scene, trackOf(path), time, { eye, target });
        }),
      );
    },
  );
}

export const turntableOf = (scene: Sections): number | undefined =>
  lookUp(scene.cameras, shotName(scene) ?? '')?.animation?.orbit;

/** The shot's camera goes once around its target in the length of the timeline. */
function toggleTurntable(): void {
  const [length, isOn] = [lengthOf(useStore.getState()), turntableOf(resolvedDocument()) !== undefined];
  editScene(isOn ? 'Stop the turntable' : 'Turntable', (before) => {
    const scene =
      shotName(before) === undefined ? addEntry(before, 'cameras', 'Camera', cameraEntryOf(viewNow())).scene : before;
    const orbit = ['cameras', shotName(scene) as string, 'animation', 'orbit'];
    return setFields(
      scene,
      isOn
        ? [[orbit, undefined]]
        : [
            [orbit, tidy(360 / length)],
            [['duration'], length],
          ],
    );
  });
  if (!isOn) showView();
}

/** A turntable of one turn stays one turn. */
export function setLength(seconds: number): void {
  const old = lengthOf(useStore.getState());
  editScene('Set length', (scene) => {
    const isOneTurn = Math.abs((turntableOf(scene) ?? 0) * old - 360) < 0.01;
    const orbit: Change = [['cameras', shotName(scene) as string, 'animation', 'orbit'], tidy(360 / seconds)];
    return setFields(scene, [[['duration'], seconds], ...(isOneTurn ? [orbit] : [])]);
  });
}

export const TIMELINE_COMMANDS = { 'set-key': setKeys, turntable: toggleTurntable, play: togglePlaying };
