import { Box3 } from 'three';
import { InputError } from '../../../engine/errors.ts';
import { parseKey } from '../../../engine/scene/keys.ts';
import { LIGHT_RIGS, MATERIAL_PRESETS } from '../../../engine/scene/presets/index.ts';
import { changeView, useStore } from '../../app/store.ts';
import { resolvedDocument } from '../../project/document.ts';
import { beginGesture, redo, undo } from '../../project/history.ts';
import { addEntry, cameraEntryOf } from '../adding.ts';
import { arrange } from '../arrange.ts';
import { addEmpty, addLight, addShadowCatcher, addShape, applyRig, asLight, LIGHT_NAMES } from '../catalogue.ts';
import { duplicate, parcelOf, paste } from '../clip.ts';
import { editFields, editScene, setItemFields } from '../edit-scene.ts';
import { plainColor, setEnvironment, withSource } from '../environment.ts';
import { setFields } from '../fields.ts';
import { setFlag, showAll } from '../flags.ts';
import { deleteKey, keyChange, keyframesAt, moveKey, trackOf } from '../keyframes.ts';
import { setMap } from '../maps.ts';
import { assignNew, renameMaterial, setMaterialFields } from '../materials.ts';
import { deleteItems, group, isNode, renameItem, reparent } from '../structure.ts';

const VIEW = { eye: [3, 3, 6], target: [0, 0.5, 0], up: [0, 1, 0], fov: 40 };
const NAMES = ['a', 'a 2', '7', '__proto__', 'constructor', 'light:x', '0:a', '<b>é "q"</b>', 'Box', ''];

/** Those that leave alone which features a scene with `KEEPERS` has, so that one kernel serves. */
const plainEdits = ({ random, pick, vector, edit, items, wholes, objects, slot, worker }) => ({
  shape: () => edit((scene) => addShape(scene, pick(['box', 'cone', 'plane']), VIEW)),
  model: () => edit((scene) => addEntry(scene, 'objects', 'garden', { model: pick(['garden.glb', 'twig.glb']) })),
  empty: () => edit((scene) => addEmpty(scene, VIEW)),
  light: () => edit((scene) => addLight(scene, pick(Object.keys(LIGHT_NAMES)), VIEW)),
  camera: () => edit((scene) => addEntry(scene, 'cameras', 'Camera', cameraEntryOf(VIEW))),
  drag() {
    const gesture = beginGesture('Drag');
    for (let i = 0; i < 3; i++) {
      const fields = () => ({ position: vector(2), rotation: vector(180), scale: 0.5 + random() });
      gesture.update(() =>
        setItemFields(
          '',
          objects.map(({ path }) => ({ path, fields: fields() })),
        ),
      );
    }
    pick([gesture.end, gesture.end, gesture.cancel])();
  },
  duplicate: () => edit((scene) => duplicate(scene, wholes)),
  paste: () => edit((scene) => paste(scene, parcelOf(scene, wholes))),
  arrange() {
    const plan = {
      pattern: pick(['scatter', 'grid', 'line', 'circle']),
      count: 3,
      spacing: 1,
      turn: 90,
      sizeSpread: 0.2,
      seed: 1,
    };
    edit((scene) => arrange(scene, wholes.slice(0, 1), [0, 0, 0], plan));
  },
  delete: () => edit((scene) => deleteItems(scene, wholes.slice(0, 1))),
  rename: () => items[0] && edit((scene) => renameItem(scene, items[0].key, pick(NAMES))),
  reparent: () => edit((scene) => reparent(scene, wholes.slice(1), pick([wholes[0], wholes[0], undefined]))),
  group: () => edit((scene) => group(scene, wholes)),
  flag: () =>
    edit((scene) =>
      setFlag(
        scene,
        items.map(({ path }) => path),
        pick(['hidden', 'locked']),
        random() < 0.6,
      ),
    ),
  visibility() {
    const ray = pick(['camera', 'shadow', 'reflection']);
    editFields(
      'Visibility',
      objects.map(({ path }) => [[...path, 'visibility', ray], pick([false, undefined])]),
    );
  },
  tune() {
    const fields = {
      baseColor: [random(), random(), random()],
      metallic: pick([0, 1, undefined]),
      roughness: random(),
    };
    if (slot) edit((scene) => setMaterialFields(scene, slot, fields));
  },
  map: () => slot && edit((scene) => setMap(scene, slot, 'baseColorTexture', 'bark.png')),
  renameMaterial() {
    if (slot?.path?.[0] === 'materials') edit((scene) => renameMaterial(scene, slot.path[1], pick(NAMES)));
  },
  environment: () => edit((scene) => setEnvironment(scene, { intensity: 0.5 + random(), zenith: [random(), 1, 1] })),
  keyframes() {
    const object = objects.find(({ key }) => !isNode(key));
    if (!object) return;
    const track = trackOf(object.path);
    const old = pick(keyframesAt(resolvedDocument(), track))?.time ?? 0;
    const add = (scene) => setFields(scene, [keyChange(scene, track, pick([0, 1, 2]), { position: vector(2) })]);
    edit(
      pick([add, add, (scene) => moveKey(scene, track, old, pick([0, 1, 2])), (scene) => deleteKey(scene, track, old)]),
    );
  },
  scrub: () => changeView({ time: pick([0, 0.5, 1, 2]) }),
  showAll: () => edit(showAll),
  undo,
  redo,
  async isolate() {
    const others = await worker.others(items.map(({ key }) => key));
    edit((scene) =>
      setFlag(
        scene,
        others.filter(([, name]) => !name.startsWith('keeper')),
        'hidden',
        true,
      ),
    );
  },
});

const richEdits = ({ pick, edit, items, slot }) => ({
  catcher: () => edit((scene) => addShadowCatcher(scene, VIEW, 0)),
  preset() {
    const { name, material } = pick(MATERIAL_PRESETS);
    if (slot) edit((scene) => assignNew(scene, [slot], name, material));
  },
  rig: () =>
    edit((scene) =>
      applyRig(
        scene,
        pick(LIGHT_RIGS.filter((rig) => !rig.fit({ min: [0, 0, 0], max: [1, 1, 1] }).environment.sky)),
        VIEW,
        new Box3(),
      ),
    ),
  source: () => edit((scene) => withSource(scene, pick([{}, plainColor([1, 1, 1])]))),
  lightType() {
    const light = items.find(({ path }) => path[0] === 'lights');
    const to = pick(Object.keys(LIGHT_NAMES));
    if (light) editFields('Type', [[light.path, asLight(resolvedDocument().lights[light.name], to, VIEW)]]);
  },
  variant: () => changeView({ variant: pick(Object.keys(useStore.getState().project.document.variants ?? {})) }),
});

/** No edit touches these. */
export const KEEPERS = {
  lights: {
    'keeper sun': { type: 'directional', direction: [1, -2, -1] },
    'keeper bulb': { type: 'sphere', position: [0, 4, 0] },
  },
  materials: { keeper: { baseColorTexture: 'bark.png' } },
  objects: {
    keeper: {
      shape: 'cone',
      position: [0, -9, 0],
      material: 'keeper',
      visibility: { camera: false },
      animation: { spin: [0, 1, 0] },
    },
  },
};

/** Makes one edit, and gives its name, or undefined if it was refused. */
export async function editAtRandom({ worker, evaluate }, { pick, point, between }, { isPlain = false } = {}) {
  const rows = (await evaluate()).outline.rows().filter(({ key }) => !parseKey(key).name.startsWith('keeper'));
  const keys = [...new Set([pick(rows), pick(rows), pick(rows)].flatMap((row) => row?.key ?? []))];
  const items = await worker.items(keys);
  const tools = {
    ...{ pick, items, worker },
    random: () => between(0, 1),
    vector: point,
    edit: (change) => editScene('Edit', change),
    wholes: await worker.wholes(keys),
    objects: items.filter(({ path }) => path[0] === 'objects'),
    slot: pick(items.flatMap(({ materials }) => materials)),
  };
  const edits = { ...plainEdits(tools), ...(!isPlain && richEdits(tools)) };
  const name = pick([...Object.keys(edits), 'drag', 'drag', 'tune']);
  const before = new Set(Object.keys(resolvedDocument().objects ?? {}));
  try {
    await edits[name]();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  // Which of two surfaces in one place a ray meets depends on the tree.
  if (isPlain && ['shape', 'model', 'duplicate', 'paste', 'arrange'].includes(name)) {
    const added = Object.keys(resolvedDocument().objects).filter((each) => !before.has(each));
    setItemFields(
      'Part',
      added.map((each) => ({ path: ['objects', each], fields: { position: tools.vector(2) } })),
    );
  }
  return name;
}
