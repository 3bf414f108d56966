import { lookUp, mapValues } from '../../../engine/scene/records.ts';
import type { HitGroup } from '../../../engine/scene/scene.ts';
import { freeName } from '../../../engine/scene/shader-files.ts';
import { setInVariant } from '../../project/index.ts';
import type { MaterialUse } from '../../worker/usage.ts';
import { groupInPass, shaderNameOf, usesOfGroups } from '../materials.ts';
import { groupId } from '../model.ts';
import { type Snapshot, takeSnapshot } from '../outline.ts';
import { checkGroup } from './calls.ts';
import { edit, Refusal } from './edit.ts';
import { inheritPosition } from './positions.ts';
import { replacing, withShader } from './records.ts';

/** Renames a hit group wherever it is named, or without `to` removes it and leaves null records. */
function redirect(name: string, to: string | undefined, { document: { pipeline } }: Snapshot): void {
  const replace = replacing(name, to);
  const groups = Object.entries(pipeline.hitGroups).flatMap(([key, group]) =>
    key !== name ? [[key, group]] : to ? [[to, group]] : [],
  );
  const shaders = mapValues(pipeline.materialShaders, (shader) => ({
    ...shader,
    passes: mapValues(shader.passes, replace),
  }));
  setInVariant(['pipeline', 'hitGroups'], Object.fromEntries(groups));
  setInVariant(['pipeline', 'materialShaders'], shaders);
  setInVariant(['pipeline', 'hitRecords'], mapValues(pipeline.hitRecords, replace));
}

export function renameGroup(name: string, to: string): boolean {
  return edit(`Rename ${name}`, (snapshot) => {
    if (!to) throw new Refusal('A hit group needs a name.');
    if (lookUp(snapshot.document.pipeline.hitGroups, to)) throw new Refusal(`There is already a hit group ${to}.`);
    redirect(name, to, snapshot);
    inheritPosition(groupId(name), groupId(to));
  });
}

export const deleteGroup = (name: string): boolean =>
  edit(`Delete ${name}`, (snapshot) => redirect(name, undefined, snapshot));

function checkGeometry(name: string, group: HitGroup, materials: readonly MaterialUse[]): void {
  const { intersection, closestHit, anyHit } = group;
  const misfit = materials.find(({ onTriangles, onBoxes }) =>
    intersection ? onTriangles : onBoxes && (closestHit || anyHit),
  );
  if (!misfit) return;
  throw new Refusal(
    intersection
      ? `The material ${misfit.name} is on triangles, and the intersection stage of ${name} is only for boxes.`
      : `The material ${misfit.name} is on boxes, so ${name} needs an intersection stage.`,
  );
}

export function setGroupStage(name: string, slot: keyof HitGroup, stage: string | undefined): boolean {
  return edit(`Change ${name}`, (snapshot) => {
    const { document, usage, outline } = snapshot;
    const materials = (usesOfGroups(snapshot).get(name) ?? []).map(({ user }) => usage.materials[user.material]);
    checkGeometry(name, { ...lookUp(document.pipeline.hitGroups, name), [slot]: stage }, materials);
    setInVariant(['pipeline', 'hitGroups', name, slot], stage);
    const after = takeSnapshot() as Snapshot;
    const isEverTransparent = materials.some((each) => each.isEverTransparent);
    for (const call of stage === undefined ? [] : outline.calls) {
      const selects = call.selections.some(
        (each) => each.table === 'hit' && each.shader === name && !each.isDynamic && !each.problem,
      );
      if (selects) checkGroup(call, name, isEverTransparent, after);
    }
  });
}

/**
 * Makes one ray type run `group` on a material, or on all that the default material shader serves. A material that
 * shares its shader gets one of its own, so that no other changes.
 */
export function assignGroup(material: MaterialUse | undefined, rayType: string, group: string | undefined): boolean {
  return edit('Assign Hit Group', (snapshot) => {
    const { document, usage, outline } = snapshot;
    const { rayTypes, materialShaders, hitGroups } = document.pipeline;
    const shader = material ? shaderNameOf(material, snapshot) : 'default';
    const sharers = usage.materials.filter((each) => shaderNameOf(each, snapshot) === shader);
    const affected = material ? [material] : sharers;
    if (group !== undefined) {
      checkGeometry(group, lookUp(hitGroups, group) ?? {}, affected);
      const offset = Object.keys(rayTypes).indexOf(rayType);
      const isEverTransparent = affected.some((each) => each.isEverTransparent);
      for (const call of outline.calls) {
        if (call.arguments.tableOffset?.value === offset) checkGroup(call, group, isEverTransparent, snapshot);
      }
    }
    const old = lookUp(materialShaders, shader) as (typeof materialShaders)[string];
    const pass = rayTypes[rayType];
    const changed = { ...old, passes: { ...old.passes, [pass]: withShader(lookUp(old.passes, pass), group) } };
    const needsOwn = material && (shader === 'default' || sharers.length > 1);
    const name = needsOwn ? freeName(material.name, (each) => Object.hasOwn(materialShaders, each)) : shader;
    setInVariant(['pipeline', 'materialShaders', name], changed);
    for (const entry of needsOwn ? material.entries : []) setInVariant([...entry, 'shader'], name);
  });
}

/** Back to the default shader's hit group, or to none if that is the one being taken away. */
export function unassignGroup(
  material: MaterialUse | undefined,
  rayType: string,
  group: string,
  snapshot: Snapshot,
): boolean {
  const fallback = groupInPass('default', snapshot.document.pipeline.rayTypes[rayType], snapshot);
  return assignGroup(material, rayType, fallback === group || material?.onBoxes ? undefined : fallback);
}
