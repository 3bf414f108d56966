/** Saves views as cameras and bookmarks, and recalls them. */
import type { Vector2 } from 'three';
import { Vector3 } from 'three';
import { CAMERA_DEFAULTS } from '../../engine/scene/document/defaults.ts';
import { setField } from '../../engine/scene/document/edit.ts';
import type { CameraEntry, Sections } from '../../engine/scene/document/schema/document.ts';
import { cameraKey } from '../../engine/scene/keys.ts';
import { lookUp } from '../../engine/scene/records.ts';
import type { Camera } from '../../engine/scene/scene.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { cameraEntryOf } from '../authoring/adding.ts';
import { setItemFields } from '../authoring/edit-scene.ts';
import { ask } from '../controls/ask.tsx';
import { rough } from '../controls/format.ts';
import { changeProject } from '../project/history.ts';
import { resolvedDocument, setInVariant, transact } from '../project/index.ts';
import { widen, wideningFor } from './camera-moves.ts';
import { cameraInView, showView } from './navigation.ts';
import { pictureBox } from './picture-box.ts';
import { surfaceAt } from './selecting.ts';
import { Sight } from './sight.ts';
import { note } from './state.ts';
import { beforeTurntable } from './turntable.ts';

/** What a click to focus gives a camera that has no depth of field yet. */
const FIRST_F_STOP = 2.8;

/** The camera that renders. Undefined if the document has none. */
export const shotName = ({ camera, cameras }: Sections = resolvedDocument()): string | undefined =>
  camera ?? Object.keys(cameras ?? {})[0];

const shotEntry = (): CameraEntry | undefined => lookUp(resolvedDocument().cameras, shotName() ?? '');

/** The camera whose shot, widened to fit the viewport, gives this view. */
export function asShot(camera: Camera): CameraEntry {
  const { width, height } = pictureBox();
  const excess = useStore.getState().view.pin ? 1 : wideningFor(resolvedDocument().render?.size, width / height);
  return cameraEntryOf(excess > 1 ? widen(camera, 1 / excess) : camera);
}

function freeName(stem: string, taken: object = {}): string {
  let number = Object.keys(taken).length + 1;
  while (Object.hasOwn(taken, `${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

function askForName(title: string, detail: string, text: string, taken: object = {}): Promise<string | undefined> {
  const problem = (name: string): string | undefined => {
    if (!name) return 'Give it a name.';
    return Object.hasOwn(taken, name) ? 'That name is taken.' : undefined;
  };
  return ask({ title, detail, choices: ['Save'], field: { label: 'Name', text, problem } });
}

/** Makes a camera the one that renders, and shows its shot. */
export function lookThrough(name: string): void {
  if (name !== shotName()) transact(`Look through ${name}`, () => setInVariant(['camera'], name));
  showView();
}

function addShot(name: string, entry: CameraEntry): void {
  transact(`Add ${name}`, () => {
    setInVariant(['cameras', name], entry);
    if (name !== shotName()) setInVariant(['camera'], name);
  });
}

export function setCameraToView(): void {
  const [name, camera] = [shotName(), cameraInView()];
  if (!camera) return;
  if (name === undefined) addShot(freeName('Camera'), asShot(camera));
  else if (useStore.getState().view.camera) {
    const unturned = beforeTurntable(camera, shotEntry(), useStore.getState().view.time);
    const fields = { up: undefined, orthographicHeight: undefined, ...asShot(camera), ...unturned };
    setItemFields(`Set ${name} to the view`, [{ path: ['cameras', name], fields }]);
  }
  showView();
}

export async function saveViewAsCamera(): Promise<void> {
  const [{ cameras }, camera] = [resolvedDocument(), cameraInView()];
  const detail = 'It becomes the camera that renders. The others stay in the view menu.';
  const name = camera && (await askForName('New camera from this view', detail, freeName('Camera', cameras), cameras));
  if (!name) return;
  const { fStop } = shotEntry() ?? {};
  addShot(name, { ...asShot(camera), ...(camera.lens && { fStop, focusDistance: camera.lens.focusDistance }) });
  showView();
}

export function setBookmark(name: string, entry?: CameraEntry): void {
  changeProject(`${entry ? 'Add' : 'Delete'} bookmark ${name}`, ({ project }) => ({
    document: setField(project.document, ['bookmarks', name], entry).document,
  }));
}

export async function saveBookmark(): Promise<void> {
  const [bookmarks, camera] = [useStore.getState().project?.document.bookmarks, cameraInView()];
  const detail = 'It is saved with the scene, and changes no camera.';
  const name = camera && (await askForName('Bookmark this view', detail, freeName('View', bookmarks), bookmarks));
  if (name) setBookmark(name, cameraEntryOf(camera));
}

export function recallBookmark({ fStop: _f, focusDistance: _d, ...entry }: CameraEntry): void {
  showView({ ...CAMERA_DEFAULTS, ...entry });
}

/** Focuses the camera that renders on what shows at a place in the picture, from whichever view. */
export async function focusAt(pointer: Vector2): Promise<void> {
  const [hit, name] = [await surfaceAt(pointer), shotName()];
  const shot =
    name === undefined ? cameraInView() : (await (await engine).queries.pieces([cameraKey(name)])).selected[0]?.camera;
  if (!hit || !shot) return note('There is nothing there to focus on.');
  const focusDistance = Number(new Sight(shot, pictureBox()).depthOf(new Vector3(...hit.point)).toPrecision(5));
  if (!(focusDistance > 0)) return note('That lies behind the camera.');
  const fStop = shotEntry()?.fStop ?? FIRST_F_STOP;
  const fields = { focusDistance, fStop };
  if (name === undefined) {
    addShot(freeName('Camera'), { ...asShot(shot), ...fields });
    showView();
  } else setItemFields(`Focus ${name}`, [{ path: ['cameras', name], fields }]);
  const where = useStore.getState().view.camera ? ' Press C to see it through the camera.' : '';
  note(`Focused at ${rough(focusDistance)} m, f/${rough(fStop)}.${where}`, pointer);
}
