import { Code, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StageKind } from '../../../engine/compiler/tree.ts';
import { lookUp } from '../../../engine/scene/records.ts';
import type { HitGroup } from '../../../engine/scene/scene.ts';
import { Check, Labelled, TextField } from '../../controls/field.tsx';
import { IconButton } from '../../controls/icon-button.tsx';
import { VirtualList } from '../../controls/virtual-list.tsx';
import { assignGroup, renameGroup, setGroupStage, unassignGroup } from '../edits/groups.ts';
import { deleteStage, renameStage } from '../edits/stages.ts';
import { groupInPass, shaderNameOf, usesOfGroups } from '../materials.ts';
import { groupId } from '../model.ts';
import type { Snapshot } from '../outline.ts';
import { openSource, useGraph } from '../state.ts';
import { GROUP_SLOTS, KIND_LABELS, toneOf } from '../wording.ts';

const MATERIAL_ROW_HEIGHT = 21;
const MATERIALS_IN_VIEW = 7.5;

interface Props {
  name: string;
  snapshot: Snapshot;
}

export function GroupInspector(props: Props): ReactNode {
  const rename = (to: string): void => {
    if (renameGroup(props.name, to)) useGraph.setState({ inspected: groupId(to) });
  };
  return (
    <>
      <section>
        <Labelled label="Name">
          <TextField label="Hit group name" value={props.name} onCommit={rename} />
        </Labelled>
        {GROUP_SLOTS.map(([slot, kind]) => (
          <Slot key={slot} slot={slot} kind={kind} {...props} />
        ))}
      </section>
      <Materials {...props} />
    </>
  );
}

function Slot({ name, snapshot, slot, kind }: Props & { slot: keyof HitGroup; kind: StageKind }): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  const current = lookUp(snapshot.document.pipeline.hitGroups, name)?.[slot];
  const stages = snapshot.outline.stages.filter((stage) => stage.kind === kind);
  const stage = stages.find((each) => each.name === current);
  const label = `${KIND_LABELS[kind]} stage`;
  return (
    <>
      <Labelled label={KIND_LABELS[kind]}>
        <select
          aria-label={label}
          className={stage && toneOf(kind)}
          value={current ?? ''}
          onChange={({ target }) => setGroupStage(name, slot, target.value || undefined)}
        >
          <option value="">None</option>
          {current && !stage && <option value={current}>{current} (missing)</option>}
          {stages.map((each) => (
            <option key={each.name}>{each.name}</option>
          ))}
        </select>
        {stage && (
          <span className="row tight">
            <IconButton icon={Code} label={`Open ${stage.name}`} onClick={() => openSource(stage.place)} />
            <IconButton
              icon={Pencil}
              label={`Rename ${stage.name}`}
              aria-pressed={isRenaming}
              onClick={() => setRenaming(!isRenaming)}
            />
            <IconButton icon={Trash2} label={`Delete ${stage.name}`} onClick={() => deleteStage(stage.name)} />
          </span>
        )}
      </Labelled>
      {stage && isRenaming && (
        <Labelled label="Rename to">
          <TextField
            label={`${label} name`}
            autoFocus
            value={stage.name}
            onCommit={(to) => renameStage(stage.name, to)}
          />
        </Labelled>
      )}
    </>
  );
}

function Materials({ name, snapshot }: Props): ReactNode {
  const { rayTypes } = snapshot.document.pipeline;
  const [chosen, choose] = useState(() => usesOfGroups(snapshot).get(name)?.[0]?.rayType);
  const rayType = chosen !== undefined && Object.hasOwn(rayTypes, chosen) ? chosen : Object.keys(rayTypes).at(0);
  if (rayType === undefined) return <section className="muted">The pipeline has no ray types.</section>;
  const inUse = snapshot.usage.materials.filter(
    ({ entries, onTriangles, onBoxes }) => entries.length > 0 && (onTriangles || onBoxes),
  );
  const materials = [undefined, ...inUse];
  return (
    <section aria-label="Materials">
      <Labelled label="Runs for">
        <select aria-label="Ray type" value={rayType} onChange={({ target }) => choose(target.value)}>
          {Object.keys(rayTypes).map((each) => (
            <option key={each} value={each}>
              {each} rays that hit
            </option>
          ))}
        </select>
      </Labelled>
      <div className="column" style={{ height: MATERIAL_ROW_HEIGHT * Math.min(materials.length, MATERIALS_IN_VIEW) }}>
        <VirtualList count={materials.length} rowHeight={MATERIAL_ROW_HEIGHT}>
          {(index, style) => {
            const material = materials[index];
            const title = material?.name ?? 'The default for materials';
            const current = groupInPass(
              material ? shaderNameOf(material, snapshot) : 'default',
              rayTypes[rayType],
              snapshot,
            );
            const toggle = (isOn: boolean) =>
              isOn ? assignGroup(material, rayType, name) : unassignGroup(material, rayType, name, snapshot);
            return (
              <div key={index} style={{ ...style, width: '100%' }}>
                <Check label={title} isOn={current === name} onChange={toggle}>
                  <span className="clip spacer">{material ? title : <i>{title}</i>}</span>
                  {current !== name && <span className="clip muted">{current ?? 'none'}</span>}
                </Check>
              </div>
            );
          }}
        </VirtualList>
      </div>
    </section>
  );
}
