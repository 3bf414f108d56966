import type { CameraEntry, LightEntry, Sections } from '../../engine/scene/document/schema/document.ts';
import type { MaterialEntry, SceneObject } from '../../engine/scene/document/schema/objects.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { IDENTITY, localTransform } from '../../engine/scene/evaluation/transform.ts';
import { objectKey, parseKey } from '../../engine/scene/keys.ts';
import { lookUp, mapValues } from '../../engine/scene/records.ts';
import type { Matrix } from '../../engine/scene/scene.ts';
import { type Change, nameMaker, type Outcome, setFields } from './fields.ts';
import { mapMaterialNames } from './materials.ts';
import {
  carried,
  isNode,
  KEY_MAKERS,
  namesIn,
  type Placed,
  topmost,
  withDescendants,
  withTransform,
} from './structure.ts';

/** A node of a model with all under it. */
export interface Branch {
  /** What an object's `node` calls it. */
  node: string;
  /** What `nodes` calls each of them, now and in an object of their own. The top one comes first. */
  overrideKeys: readonly (readonly [string, string])[];
}

/** An item to copy. That of a model's node has a `branch`. */
export type Source = Placed & { branch?: Branch };

interface Root {
  name: string;
  parentMatrix: Matrix;
}

/** Objects with all under them, lights and cameras, cut loose from their scene. */
export interface Clip {
  /** The objects whose parents were left behind. */
  roots: readonly Root[];
  objects: Record<string, SceneObject>;
  lights: Record<string, LightEntry>;
  cameras: Record<string, CameraEntry>;
}

const pick = <T>(entries: Record<string, T> | undefined, names: Iterable<string>): Record<string, T> =>
  Object.fromEntries([...names].flatMap((name) => (lookUp(entries, name) ? [[name, lookUp(entries, name) as T]] : [])));

/** A node becomes an object that shows only that branch of the model, where the node stands. */
function objectOfNode(scene: Sections, { key, worldMatrix }: Source, { node, overrideKeys }: Branch): SceneObject {
  const { parent: _, animation: __, nodes, ...whole } = lookUp(scene.objects, parseKey(key).name) as SceneObject;
  const kept = overrideKeys.flatMap(([before, after], index) => {
    const override = lookUp(nodes, before) ?? {};
    const own = index === 0 ? withTransform(override, localTransform(IDENTITY, IDENTITY)) : override;
    return Object.keys(own).length > 0 ? [[after, own]] : [];
  });
  const object = { ...whole, node, ...(kept.length > 0 && { nodes: Object.fromEntries(kept) }) };
  return withTransform(object, localTransform(IDENTITY, worldMatrix));
}

export function clipOf(scene: Sections, sources: readonly Source[]): Clip {
  const byKey = new Map(sources.map((source) => [source.key, source]));
  const keys = [...byKey.keys()];
  const names = topmost(scene, namesIn('objects', keys));
  const all = withDescendants(scene, names);
  const objects = pick(scene.objects, all);
  const freeName = nameMaker(objects);
  const nodes = sources
    .filter(({ key }) => isNode(key) && !all.has(parseKey(key).name))
    .map((source) => [freeName(source.name), objectOfNode(scene, source, source.branch as Branch)] as const);
  return {
    roots: [
      ...names.map((name) => ({ name, parentMatrix: (byKey.get(objectKey(name)) as Source).parentMatrix })),
      ...nodes.map(([name]) => ({ name, parentMatrix: IDENTITY })),
    ],
    objects: { ...objects, ...Object.fromEntries(nodes) },
    lights: pick(scene.lights, namesIn('lights', keys)),
    cameras: pick(scene.cameras, namesIn('cameras', keys)),
  };
}

/** One copy of a clip's objects under new names, and the keys of its roots. */
export function copyObjects(
  { roots, objects }: Clip,
  freeName: (wanted: string) => string,
  place: (root: SceneObject, parentMatrix: Matrix) => SceneObject,
): { changes: Change[]; keys: string[] } {
  const names = new Map(Object.keys(objects).map((name) => [name, freeName(name)]));
  const matrices = new Map(roots.map(({ name, parentMatrix }) => [name, parentMatrix]));
  const changes = Object.entries(objects).map(([name, object]): Change => {
    const parentMatrix = matrices.get(name);
    const copy = parentMatrix ? place(object, parentMatrix) : { ...object, parent: names.get(object.parent as string) };
    return [['objects', names.get(name) as string], copy];
  });
  return { changes, keys: roots.map(({ name }) => objectKey(names.get(name) as string)) };
}

function insert(scene: Sections, clip: Clip, place: Parameters<typeof copyObjects>[2]): Outcome {
  const { changes, keys } = copyObjects(clip, nameMaker(scene.objects), place);
  for (const section of ['lights', 'cameras'] as const) {
    const freeName = nameMaker(scene[section]);
    for (const [wanted, entry] of Object.entries(clip[section])) {
      const name = freeName(wanted);
      changes.push([[section, name], entry]);
      keys.push(KEY_MAKERS[section](name));
    }
  }
  return { scene: setFields(scene, changes), selection: keys };
}

/** The copies stand where the originals do, and share their geometry and materials. */
export const duplicate = (scene: Sections, sources: readonly Source[]): Outcome =>
  insert(scene, clipOf(scene, sources), (root) => root);

/** A clip that any scene can take. */
export interface Parcel extends Clip {
  materials: Record<string, MaterialEntry>;
}

export function parcelOf(scene: Sections, sources: readonly Source[]): Parcel {
  const clip = clipOf(scene, sources);
  const used = new Set<string>();
  for (const object of Object.values(clip.objects)) mapMaterialNames(object, (name) => used.add(name) && name);
  return { ...clip, materials: pick(scene.materials, used) };
}

/** Objects keep their places in the world. A material is shared only with an equal one of the same name. */
export function paste(scene: Sections, { materials, ...clip }: Parcel): Outcome {
  const freeName = nameMaker(scene.materials);
  const names = mapValues(materials, (entry, name) =>
    sameJson(entry, lookUp(scene.materials, name)) ? name : freeName(name),
  );
  const added = Object.entries(materials).map(([name, entry]): Change => [['materials', names[name]], entry]);
  const objects = mapValues(clip.objects, (object) => mapMaterialNames(object, (name) => names[name]));
  return insert(setFields(scene, added), { ...clip, objects }, ({ parent, ...root }, parentMatrix) =>
    parent === undefined ? root : carried(root, parentMatrix, IDENTITY),
  );
}
