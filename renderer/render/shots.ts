import { engine } from '../app/engine.ts';
import { changeView, useStore } from '../app/store.ts';
import { stemOf } from '../controls/format.ts';
import { saveFile } from '../host/host.ts';
import { changeProject, keptProjects } from '../project/history.ts';
import type { Kept } from '../worker/render.ts';
import type { PictureFormat } from '../worker/render-layers.ts';
import { LIVE, lookOf, renderSection, type Shot, useRender } from './state.ts';

/** With the viewport, one for each of the keys 1 to 9. */
export const MAX_SHOTS = 8;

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
  const shot = { ...kept, name: `${kind} ${++counts[kind]}`, look, origin, stem: stemOf(file.path) };
  const { shots } = getState();
  // A snapshot took a moment to make, and a render may have taken hours.
  if (shots.length >= MAX_SHOTS) deleteShot(shots.find((each) => each.look) ?? shots[0]);
  setState(({ shots }) => ({ shots: [...shots, shot] }));
  return shot;
}

export function deleteShot({ id, origin }: Shot): void {
  keptProjects.delete(origin);
  void engine.then(({ renders }) => renders.discard(id));
  setState(({ shots, shown, reference }) => ({
    shots: shots.filter((shot) => shot.id !== id),
    shown: shown === id ? LIVE : shown,
    reference: reference === id ? undefined : reference,
  }));
}

/** The viewport is then wiped against it. */
export async function keepSnapshot(): Promise<void> {
  setState({ errors: [] });
  const shot = await addShot('Snapshot', async () => (await engine).renders.snapshot());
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
  const { id, layers } = shot ?? (await renders.snapshot());
  const stem = shot?.stem ?? stemOf(useStore.getState().file?.path ?? 'picture');
  const isOtherLayer = format === 'png' && layer && layers.indexOf(layer) > 0;
  const suffix = isOtherLayer ? `.${layer.toLowerCase().replace(/\W+/g, '-')}` : '';
  try {
    await saveFile(
      `${stem}${suffix}.${format}`,
      await renders.export(id, format, lookOf(renderSection(), shot, boost), layer),
    );
  } finally {
    if (!shot) void renders.discard(id);
  }
}
