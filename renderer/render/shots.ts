import { engine } from '../app/engine.ts';
import { changeView, useStore } from '../app/store.ts';
import { ask } from '../controls/ask.tsx';
import { stemOf } from '../controls/format.ts';
import { desktop, saveFile } from '../host/host.ts';
import { changeProject, keptProjects } from '../project/history.ts';
import type { Kept } from '../worker/render.ts';
import type { PictureFormat } from '../worker/render-layers.ts';
import { LIVE, lookOf, renderSection, type Shot, useRender } from './state.ts';
import { WAITING_FOR_VIEWPORT, whileWaiting } from './waiting.tsx';

/** With the viewport, one for each of the keys 1 to 9. */
const MAX_SHOTS = 8;

const { getState, setState } = useRender;
const counts = { Render: 0, Snapshot: 0 };

export const showFailure = ({ message }: Error): void => setState({ errors: [{ message }] });

/** Lists the picture that `take` makes, with the scene as it was when `take` began. */
export async function addShot(
  kind: keyof typeof counts,
  take: () => Promise<Kept | undefined>,
): Promise<Shot | undefined> {
  const { file, view, project } = useStore.getState();
  if (!file || !project) return undefined;
  const look = kind === 'Snapshot' ? lookOf(renderSection()) : undefined;
  const origin = { project, view, serial: file.serial };
  keptProjects.add(origin);
  const kept = await take().catch(showFailure);
  if (!kept) {
    keptProjects.delete(origin);
    return undefined;
  }
  const shot = {
    ...kept,
    name: `${kind} ${++counts[kind]}`,
    look,
    origin,
    isUnsaved: kind === 'Render',
    stem: stemOf(file.path),
  };
  const { shots } = getState();
  const spare = shots.length >= MAX_SHOTS && shots.find(({ isUnsaved }) => !isUnsaved);
  if (spare) discard(spare);
  setState(({ shots }) => ({ shots: [...shots, shot] }));
  return shot;
}

export function markSaved({ id }: Shot): void {
  setState(({ shots }) => ({ shots: shots.map((shot) => (shot.id === id ? { ...shot, isUnsaved: false } : shot)) }));
}

export async function deleteShot(shot: Shot): Promise<void> {
  const question = { title: `Delete ${shot.name}?`, detail: 'It has not been saved.', choices: ['Delete'] };
  if (!shot.isUnsaved || (await ask(question))) discard(shot);
}

function discard({ id, origin }: Shot): void {
  keptProjects.delete(origin);
  void engine.then(({ renders }) => renders.discard(id));
  setState(({ shots, shown, reference }) => ({
    shots: shots.filter((shot) => shot.id !== id),
    shown: shown === id ? LIVE : shown,
    reference: reference === id ? undefined : reference,
  }));
}

const snapshotViewport = async (): Promise<Kept> =>
  whileWaiting(WAITING_FOR_VIEWPORT, (await engine).renders.snapshot());

/** The viewport is then wiped against it. */
export async function keepSnapshot(): Promise<void> {
  setState({ errors: [] });
  // Edits made while it waits are in the picture, so the scene is noted afterwards.
  const kept = await snapshotViewport().catch(showFailure);
  const shot = kept ? await addShot('Snapshot', async () => kept) : undefined;
  if (shot) setState({ shown: LIVE, reference: shot.id });
}

/** Gives the scene and the view back as they were, in one step that can be undone. */
export function restoreShot({ name, origin: { project, view } }: Shot): void {
  changeProject(`Restore ${name}`, () => ({ ...project, variant: view.variant }));
  changeView({ camera: view.camera, time: view.time });
}

/** Of the picture in view. The viewport's own is kept for just as long as that takes. */
export async function exportShown(format: PictureFormat): Promise<void> {
  const { shots, shown, layer, boost } = getState();
  const { renders } = await engine;
  const shot = shots.find(({ id }) => id === shown);
  const { id, layers } = shot ?? (await snapshotViewport());
  const { file } = useStore.getState();
  // The scene may have been saved under a name of its own since.
  const stem = shot && shot.origin.serial !== file?.serial ? shot.stem : stemOf(file?.path ?? 'picture');
  const isOtherLayer = format === 'png' && layer && layers.indexOf(layer) > 0;
  const name = `${stem}${isOtherLayer ? `.${layer.toLowerCase().replace(/\W+/g, '-')}` : ''}.${format}`;
  try {
    const look = lookOf(renderSection(), shot, boost);
    const bytes = await whileWaiting(`Making ${name}`, renders.export(id, format, look, layer));
    if ((await saveFile(name, bytes)) && shot) markSaved(shot);
    if (!desktop) setState({ notice: `${name} is in your browser’s downloads.` });
  } finally {
    if (!shot) void renders.discard(id);
  }
}
