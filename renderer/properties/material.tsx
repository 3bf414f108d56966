import { type ReactNode, useState } from 'react';
import { valueAt } from '../../engine/scene/document/edit.ts';
import type { MaterialEntry } from '../../engine/scene/document/schema/objects.ts';
import type { ItemMaterial, OutlineItem } from '../../engine/scene/outline.ts';
import { MATERIAL_PRESETS } from '../../engine/scene/presets/index.ts';
import { lookUp } from '../../engine/scene/records.ts';
import { attempt, useStore } from '../app/store.ts';
import { selected } from '../authoring/actions.ts';
import { takesTextures } from '../authoring/drop-places.ts';
import { editFields, editScene } from '../authoring/edit-scene.ts';
import { query, withAnswer } from '../authoring/evaluated.ts';
import type { Change } from '../authoring/fields.ts';
import { assignNew, pathOf, renameMaterial, setMaterialFields } from '../authoring/materials.ts';
import { isNode } from '../authoring/structure.ts';
import { ask } from '../controls/ask.tsx';
import { count } from '../controls/format.ts';
import { resolvedDocument } from '../project/index.ts';
import { useEntry } from './editor.ts';
import { BaseFields, type MaterialEditor, MoreGroups } from './material-fields.tsx';
import { ShaderGroup } from './material-shader.tsx';
import { Action, Group, Row } from './parts.tsx';
import { Swatch } from './swatch.tsx';

const NO_FIELDS: MaterialEntry = {};

function useMaterialEditor(material: ItemMaterial): MaterialEditor {
  const own = useStore((state) => {
    const path = pathOf(resolvedDocument(state), material);
    return (path && (valueAt(resolvedDocument(state), path) as MaterialEntry | undefined)) ?? NO_FIELDS;
  });
  const { baseColor = material.values.baseColor } = own;
  const [red, green, blue, alpha = material.values.baseColor[3]] = baseColor;
  return {
    material,
    own,
    values: { ...material.values, ...own, baseColor: [red, green, blue, alpha] } as unknown as MaterialEditor['values'],
    set: (label, fields) => editScene(label, (scene) => setMaterialFields(scene, material, fields)),
  };
}

export function MaterialGroups({ item }: { item: OutlineItem }): ReactNode {
  const [chosen, choose] = useState(0);
  const index = Math.min(chosen, item.materials.length - 1);
  const editor = useMaterialEditor(item.materials[index]);
  return (
    <>
      <Group title="Material" startsOpen>
        {item.materials.length > 1 && (
          <Row label="Slot" caption={`Slot, of ${count(item.materials.length)}`}>
            <select aria-label="Material slot" value={index} onChange={({ target }) => choose(Number(target.value))}>
              {[...item.materials.entries()].map(([at, { name, assignPath }]) => (
                <option key={at} value={at}>
                  {assignPath.at(-2) === 'materials' && assignPath.at(-1) !== name
                    ? `${assignPath.at(-1)} → ${name}`
                    : name}
                </option>
              ))}
            </select>
          </Row>
        )}
        <Heading item={item} editor={editor} />
        <BaseFields of={editor} />
      </Group>
      <MoreGroups of={editor} />
      <ShaderGroup of={editor} />
    </>
  );
}

async function askToRename(name: string): Promise<void> {
  function problem(text: string): string | undefined {
    if (text === '') return 'Give it a name.';
    return text !== name && lookUp(resolvedDocument().materials, text) ? 'That name is taken.' : undefined;
  }
  const to = await ask({
    title: 'Rename the material',
    choices: ['Rename'],
    field: { label: 'Name', text: name, problem },
  });
  if (to && to !== name) editScene('Rename material', (scene) => renameMaterial(scene, name, to));
}

/** Which material the slot has, and what it is. */
function Heading({ item, editor: { material, own } }: { item: OutlineItem; editor: MaterialEditor }): ReactNode {
  const materials = useStore((state) => resolvedDocument(state).materials);
  const assigned = useEntry<unknown>(material.assignPath);
  const users = useStore(({ usage }) =>
    (usage?.materials[material.index]?.name === material.name ? usage.users : []).reduce(
      (sum, user) => sum + (user.material === material.index ? user.count : 0),
      0,
    ),
  );
  const others = useStore((state) => state.selection.length - 1);
  const name =
    typeof assigned === 'string' ? assigned : material.path?.[0] === 'materials' ? String(material.path[1]) : undefined;
  const isImported = material.assignPath.at(-2) === 'materials' && material.assignPath.length === 4;
  const overridden = name === undefined ? Object.keys(own).length : 0;
  // A part of a model takes another material alone, where an override changes all that share the model's.
  const slot =
    isNode(item.key) && item.materials.length === 1 && assigned === undefined && item.childCount === 0
      ? { assignPath: [...item.path, 'material'] }
      : material;

  // The object gives all its parts one material, and only an override wins over that.
  const isCovered = isImported && assigned === undefined && name !== undefined;

  function assign(choice: string): void {
    const preset = MATERIAL_PRESETS.find((each) => `preset ${each.name}` === choice);
    if (preset) editScene(`Use ${preset.name}`, (scene) => assignNew(scene, [slot], preset.name, preset.material));
    else if (choice === 'new') editScene('New material', (scene) => assignNew(scene, [slot], 'Material', {}));
    else if (choice === '') editFields('Reset material', [[material.assignPath, isCovered ? {} : undefined]]);
    else editFields('Assign material', [[slot.assignPath, choice.slice('own '.length)]]);
  }
  const assignToAll = (): Promise<void> =>
    withAnswer(
      () => query.items(selected()),
      (items) =>
        editFields(
          'Assign material',
          items.flatMap((each) => each.materials.map(({ assignPath }): Change => [assignPath, name])),
        ),
    );
  return (
    <div className="material-heading" ref={takesTextures({ material })}>
      <Swatch material={material} />
      <select
        aria-label="Material"
        value={name === undefined ? '' : `own ${name}`}
        onChange={({ target }) => assign(target.value)}
      >
        <option value="">
          {isImported ? `${material.assignPath.at(-1)} (imported)` : isNode(item.key) ? 'As imported' : 'Default'}
        </option>
        <option value="new">New material</option>
        <optgroup label="In this scene">
          {Object.keys(materials ?? {}).map((each) => (
            <option key={each} value={`own ${each}`}>
              {each}
            </option>
          ))}
        </optgroup>
        <optgroup label="New from a preset">
          {MATERIAL_PRESETS.map((preset) => (
            <option key={preset.name} value={`preset ${preset.name}`}>
              {preset.name}
            </option>
          ))}
        </optgroup>
      </select>
      {name !== undefined && (
        <>
          <div className="row">
            <Action aria-label="Rename the material" onClick={() => attempt(() => askToRename(name))}>
              Rename
            </Action>
            <Action
              title="Gives this object a copy of its own"
              onClick={() => editScene('Copy material', (scene) => assignNew(scene, [material], name, own))}
            >
              Make a Copy
            </Action>
          </div>
          {others > 0 ? (
            <div className="row">
              <Action onClick={() => attempt(assignToAll)}>Give to All Selected</Action>
            </div>
          ) : (
            users > 1 &&
            material.name === name && <small className="muted">Edits reach its {count(users)} users.</small>
          )}
        </>
      )}
      {overridden > 0 && (
        <div className="row">
          <span className="badge accent">{count(overridden, 'override')}</span>
          <Action aria-label="Reset all overrides" onClick={() => assign('')}>
            Reset
          </Action>
        </div>
      )}
      {name === undefined && (
        <small className="muted">
          {isImported ? 'The model’s file is never changed.' : 'Choose a preset above, or edit the fields.'}
        </small>
      )}
    </div>
  );
}
