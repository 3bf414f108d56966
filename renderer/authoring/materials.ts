import { valueAt } from '../../engine/scene/document/edit.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import type { MaterialEntry, SceneObject } from '../../engine/scene/document/schema/objects.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import type { ItemMaterial } from '../../engine/scene/outline.ts';
import { isRecord, mapValues } from '../../engine/scene/records.ts';
import { type Change, changesAt, nameMaker, setFields } from './fields.ts';
import { withEntryRenamed } from './structure.ts';

/** Where a part of an object gets its material. */
export type MaterialSlot = Pick<ItemMaterial, 'path' | 'assignPath'>;

/** Replaces each mention of one of the document's materials. An object that this leaves alone keeps its identity. */
export function mapMaterialNames(object: SceneObject, map: (name: string) => string): SceneObject {
  const inPart = <T extends { material?: string }>(part: T): T =>
    part.material === undefined ? part : { ...part, material: map(part.material) };
  const { subMeshes, nodes, materials } = object;
  const mapped = {
    ...inPart(object),
    ...(subMeshes && { subMeshes: mapValues(subMeshes, inPart) }),
    ...(nodes && { nodes: mapValues(nodes, inPart) }),
    ...(materials && { materials: mapValues(materials, (each) => (typeof each === 'string' ? map(each) : each)) }),
  };
  return sameJson(mapped, object) ? object : mapped;
}

export function renameMaterial(scene: Sections, from: string, to: string): Sections {
  const materials = withEntryRenamed(scene.materials, from, to);
  const rename = (object: SceneObject) => mapMaterialNames(object, (name) => (name === from ? to : name));
  return { ...scene, materials, objects: mapValues(scene.objects ?? {}, rename) };
}

/** Adds a material to the document and puts it in the slots. */
export function assignNew(scene: Sections, slots: readonly MaterialSlot[], wanted: string, entry: MaterialEntry) {
  const name = nameMaker(scene.materials)(wanted);
  return setFields(scene, [[['materials', name], entry], ...slots.map(({ assignPath }): Change => [assignPath, name])]);
}

/**
 * Where a slot's fields are set. The document may be ahead of what the worker last said of the slot, as just after its
 * first edit gave it a material.
 */
export function pathOf(scene: Sections, { path, assignPath }: MaterialSlot): FieldPath | undefined {
  const assigned = valueAt(scene, assignPath);
  if (typeof assigned === 'string') return ['materials', assigned];
  return isRecord(assigned) ? assignPath : path;
}

/** An imported material gets an override. The default one becomes a new material, named after the object. */
export function setMaterialFields(scene: Sections, slot: MaterialSlot, fields: MaterialEntry): Sections {
  const path = pathOf(scene, slot);
  if (path) return setFields(scene, changesAt(path, fields));
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length > 0 ? assignNew(scene, [slot], String(slot.assignPath[1]), Object.fromEntries(given)) : scene;
}
