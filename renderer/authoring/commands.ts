import type { Sections } from '../../engine/scene/document/schema/document.ts';
import type { LightRig, MaterialPreset } from '../../engine/scene/presets/index.ts';
import type { Camera } from '../../engine/scene/scene.ts';
import { showPanel, useStore } from '../app/store.ts';
import { useOutliner } from '../outliner/state.ts';
import { asShot } from '../viewport/shot.ts';
import * as actions from './actions.ts';
import { addEntry } from './adding.ts';
import { askToArrange } from './arrange-dialog.tsx';
import { addEmpty, addLight, addShadowCatcher, addShape, applyRig, LIGHT_NAMES, SHAPES } from './catalogue.ts';
import { editScene } from './edit-scene.ts';
import { query, withAnswer } from './evaluated.ts';
import type { Outcome } from './fields.ts';
import { chooseAndAdd } from './importing.ts';
import { assignNew } from './materials.ts';
import { select } from './selection.ts';
import { viewNow } from './view.ts';

const add = (what: string, edit: (scene: Sections, view: Camera) => Outcome) => (): void =>
  editScene(`Add ${what.toLowerCase()}`, (scene) => edit(scene, viewNow()));

function adders<Kind extends string>(kinds: Record<Kind, unknown>, command: (kind: Kind) => () => void) {
  const entries = (Object.keys(kinds) as Kind[]).map((kind) => [`add-${kind}`, command(kind)]);
  return Object.fromEntries(entries) as Record<`add-${Kind}`, () => void>;
}

const { sphere: _, ...OTHER_LIGHTS } = LIGHT_NAMES;

export function lightWith(rig: LightRig): Promise<void> {
  return withAnswer(
    () => query.items(actions.selected()),
    (items) => {
      const subject = actions.boxAround(items.filter(({ bounds }) => bounds));
      editScene(`Light with ${rig.name}`, (scene) => applyRig(scene, rig, viewNow(), subject));
    },
  );
}

function selectAll(): void {
  const { keys, depths } = useOutliner.getState().tree;
  select(keys.filter((_, row) => depths[row] === 0));
}

function startRenaming(): void {
  const start = (): void => useOutliner.setState({ renaming: actions.selected().at(-1) });
  showPanel('outliner');
  // A menu gives the focus back as it closes, which would end the renaming.
  const menu = document.activeElement?.closest('[role=menu], [role=dialog]');
  const afterMenu = (): void => void (menu?.isConnected ? requestAnimationFrame(afterMenu) : setTimeout(start));
  if (menu) afterMenu();
  else start();
}

/** One new material, for every slot of all that is selected. */
export function giveMaterial({ name, material }: MaterialPreset): Promise<void> {
  return withAnswer(
    () => query.items(actions.selected()),
    (items) => {
      const slots = items.flatMap(({ materials }) => materials);
      if (slots.length === 0) throw new Error(`Select the objects that should be of ${name.toLowerCase()}.`);
      editScene(`Use ${name}`, (scene) => assignNew(scene, slots, name, material));
    },
  );
}

export const AUTHORING_COMMANDS = {
  ...adders(SHAPES, (shape) => add(shape, (scene, view) => addShape(scene, shape, view))),
  ...adders(OTHER_LIGHTS, (type) => add(LIGHT_NAMES[type], (scene, view) => addLight(scene, type, view))),
  'add-sphere-light': add(LIGHT_NAMES.sphere, (scene, view) => addLight(scene, 'sphere', view)),
  'add-empty': add('group', addEmpty),
  'add-shadow-catcher': add('shadow catcher', (scene, view) => {
    const { objects, scene: facts } = useStore.getState();
    return addShadowCatcher(scene, view, objects.length > 0 && facts ? facts.bounds.min[1] : 0);
  }),
  'add-camera': add('camera', (scene, view) => addEntry(scene, 'cameras', 'Camera', asShot(view))),
  'add-model': () => chooseAndAdd('model'),
  'add-environment': () => chooseAndAdd('environment'),
  'select-all': selectAll,
  cut: actions.cutSelection,
  copy: actions.copySelection,
  paste: actions.pasteClipboard,
  duplicate: actions.duplicateSelection,
  arrange: askToArrange,
  delete: actions.deleteSelection,
  rename: startRenaming,
  group: actions.groupSelection,
  parent: actions.parentToActive,
  unparent: () => actions.setParent(actions.selected()),
  hide: () => actions.toggleFlag('hidden'),
  isolate: actions.toggleIsolation,
  'show-all': actions.showEverything,
  lock: () => actions.toggleFlag('locked'),
};
