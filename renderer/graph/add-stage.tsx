import { Popover } from '@base-ui/react/popover';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { takesPayload } from '../../engine/compiler/outline/templates.ts';
import { STAGE_KINDS, type StageKind } from '../../engine/compiler/tree.ts';
import { freeName } from '../../engine/scene/shader-files.ts';
import { useStore } from '../app/store.ts';
import { Labelled } from '../controls/field.tsx';
import { addStage } from './edits/stages.ts';
import { EditNotice } from './inspector/parts.tsx';
import { refreshOutline, type Snapshot, useOutline } from './outline.ts';
import { useGraph } from './state.ts';
import { GROUP_SLOTS, KIND_LABELS, sizesOf } from './wording.ts';

const FIRST_NAMES: Readonly<Record<StageKind, string>> = {
  ray_generation: 'newRayGeneration',
  intersection: 'newIntersection',
  any_hit: 'newAnyHit',
  closest_hit: 'newClosestHit',
  miss: 'newMiss',
  callable: 'newCallable',
};
const NEW = '';

export function AddStage(): ReactNode {
  const { snapshot, isStale } = useOutline();
  const isAdding = useGraph((state) => state.isAdding);
  return (
    <Popover.Root open={isAdding} onOpenChange={(isAdding) => useGraph.setState({ isAdding, notice: undefined })}>
      <Popover.Trigger className="button row" disabled={!snapshot || isStale}>
        <Plus />
        Add stage
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner className="menu-positioner" align="end" sideOffset={6} collisionPadding={8}>
          <Popover.Popup className="inspector raised">
            <header className="row">
              <Popover.Title>Add a stage</Popover.Title>
            </header>
            {snapshot && <Form snapshot={snapshot} />}
            <EditNotice />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Form({ snapshot: { outline, document } }: { snapshot: Snapshot }): ReactNode {
  const structs = [...new Map(outline.files.flatMap((file) => file.structs).map((each) => [each.key, each])).values()];
  const passed = outline.calls
    .map(({ payload }) => payload?.key)
    .find((key) => structs.some((each) => each.key === key));
  const [kind, setKind] = useState<StageKind>('miss');
  const [typedName, setName] = useState<string>();
  const [payloadKey, setPayloadKey] = useState(passed ?? NEW);
  const [struct, setStruct] = useState({ name: 'NewPayload', fields: 'lit: bool' });
  const [chosenGroup, setGroup] = useState(NEW);

  const name =
    typedName ?? freeName(FIRST_NAMES[kind], (each) => outline.stages.some((stage) => stage.name === each), '');
  const slot = GROUP_SLOTS.find((each) => each[1] === kind)?.[0];
  const { hitGroups } = document.pipeline;
  const openGroups = Object.keys(hitGroups).filter((group) => slot && !hitGroups[group][slot]);
  const group = openGroups.includes(chosenGroup) ? chosenGroup : NEW;

  function submit(): void {
    const fresh = { name: struct.name.trim(), fields: struct.fields };
    const payload = takesPayload(kind) ? (structs.find(({ key }) => key === payloadKey) ?? fresh) : undefined;
    const stage = { kind, name: name.trim(), payload };
    if (!addStage(stage, group || freeName(stage.name, (each) => Object.hasOwn(hitGroups, each)))) return;
    useGraph.setState({ isAdding: false });
    const place = refreshOutline().snapshot?.outline.stages.find((each) => each.name === stage.name)?.place;
    if (place) useStore.setState({ source: { file: place.file, line: place.line, column: place.column } });
  }

  const text = (label: string, value: string, onChange: (value: string) => void): ReactNode => (
    <input
      type="text"
      aria-label={label}
      spellCheck={false}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <section>
        <Labelled label="Kind">
          <select aria-label="Kind" value={kind} onChange={({ target }) => setKind(target.value as StageKind)}>
            {STAGE_KINDS.map((each) => (
              <option key={each} value={each}>
                {KIND_LABELS[each]}
              </option>
            ))}
          </select>
        </Labelled>
        <Labelled label="Name">{text('Stage name', name, setName)}</Labelled>
        {takesPayload(kind) && (
          <Labelled label="Payload">
            <select aria-label="Payload" value={payloadKey} onChange={({ target }) => setPayloadKey(target.value)}>
              {structs.map((each) => (
                <option key={each.key} value={each.key} title={sizesOf(each)}>
                  {each.name}
                </option>
              ))}
              <option value={NEW}>A new struct</option>
            </select>
          </Labelled>
        )}
        {takesPayload(kind) && payloadKey === NEW && (
          <>
            <Labelled label="Struct">
              {text('Struct name', struct.name, (name) => setStruct({ ...struct, name }))}
            </Labelled>
            <Labelled label="Fields">
              {text('Fields', struct.fields, (fields) => setStruct({ ...struct, fields }))}
            </Labelled>
          </>
        )}
        {slot && (
          <Labelled label="Hit group">
            <select aria-label="Hit group" value={group} onChange={({ target }) => setGroup(target.value)}>
              <option value={NEW}>A new hit group</option>
              {openGroups.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          </Labelled>
        )}
        <Labelled label="">
          <span className="spacer" />
          <button type="submit" className="button primary">
            Add
          </button>
        </Labelled>
      </section>
    </form>
  );
}
