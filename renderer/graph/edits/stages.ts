import type { StageOutline } from '../../../engine/compiler/outline/outline.ts';
import * as source from '../../../engine/compiler/outline/stage-edits.ts';
import type { NewStage } from '../../../engine/compiler/outline/templates.ts';
import { lookUp, mapValues } from '../../../engine/scene/records.ts';
import { setInVariant, sourceText } from '../../project/index.ts';
import { stageId } from '../model.ts';
import type { Snapshot } from '../outline.ts';
import { GROUP_SLOTS } from '../wording.ts';
import { edit, editSources, Refusal } from './edit.ts';
import { inheritPosition } from './positions.ts';
import { replacing } from './records.ts';

function findStage({ outline }: Snapshot, name: string): StageOutline {
  const stage = outline.stages.find((each) => each.name === name);
  if (!stage) throw new Refusal(`The stage ${name} is no longer in the source.`);
  return stage;
}

/** A miss or callable stage gets a record, and a hit stage goes into `group`, which is made if it is new. */
export function addStage(stage: NewStage, group: string): boolean {
  const { kind, name } = stage;
  return edit(`Add ${name}`, ({ outline, document: { pipeline } }) => {
    const edits = source.addStage(outline, stage, source.homeOf(outline, stage), sourceText);
    editSources(edits, { dependsOnTable: true });
    if (kind === 'ray_generation') setInVariant(['pipeline', 'rayGeneration'], outline.rayGeneration ?? name);
    if (kind === 'miss' || kind === 'callable') setInVariant(['pipeline', kind], [...pipeline[kind], name]);
    const slot = GROUP_SLOTS.find((each) => each[1] === kind)?.[0];
    if (!slot) return;
    const taken = lookUp(pipeline.hitGroups, group)?.[slot];
    if (taken) throw new Refusal(`The hit group ${group} already has ${taken} in that place.`);
    setInVariant(['pipeline', 'hitGroups', group, slot], name);
  });
}

/** Points the table at the stage's new name, or at nothing. A record keeps its place, so no index shifts. */
function redirect({ name, kind }: StageOutline, to: string | undefined, { document, outline }: Snapshot): void {
  const { pipeline } = document;
  if (pipeline.rayGeneration === name) setInVariant(['pipeline', 'rayGeneration'], to);
  if (kind === 'miss' || kind === 'callable') {
    const old = pipeline[kind];
    const records = old.map(replacing(name, to));
    const selected = outline.calls.flatMap(({ selections }) =>
      selections.flatMap((each) => (each.table === kind ? each.records : [])),
    );
    const isSpare = (i: number): boolean => to === undefined && records[i] !== old[i] && !selected.includes(i);
    while (isSpare(records.length - 1)) records.pop();
    setInVariant(['pipeline', kind], records);
  }
  const groups = mapValues(pipeline.hitGroups, (group) =>
    Object.fromEntries(
      Object.entries(group).flatMap(([slot, stage]) => (stage !== name ? [[slot, stage]] : to ? [[slot, to]] : [])),
    ),
  );
  setInVariant(['pipeline', 'hitGroups'], groups);
}

export function renameStage(name: string, to: string): boolean {
  return edit(`Rename ${name}`, (snapshot) => {
    const stage = findStage(snapshot, name);
    editSources(source.renameStage(snapshot.outline, stage, to, sourceText), { dependsOnTable: true });
    redirect(stage, to, snapshot);
    inheritPosition(stageId(name), stageId(to));
    for (const { id, routine } of snapshot.outline.calls) {
      if (routine === name) inheritPosition(id, id.replace(`#${name}.`, `#${to}.`));
    }
  });
}

export function deleteStage(name: string): boolean {
  return edit(`Delete ${name}`, (snapshot) => {
    if (name === snapshot.outline.rayGeneration) {
      throw new Refusal(`Every sample starts in ${name}. Add another ray generation stage and use that first.`);
    }
    const stage = findStage(snapshot, name);
    editSources(source.deleteStage(stage, sourceText), { dependsOnTable: true });
    redirect(stage, undefined, snapshot);
  });
}

export function setPipelineField(label: string, field: string, value: unknown): boolean {
  return edit(label, () => setInVariant(['pipeline', field], value));
}
