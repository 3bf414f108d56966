import { type ReactNode, useCallback } from 'react';
import { valueAt } from '../../engine/scene/document/edit.ts';
import type { ObjectAnimation, SceneObject } from '../../engine/scene/document/schema/objects.ts';
import type { OutlineItem } from '../../engine/scene/outline.ts';
import { engine } from '../app/engine.ts';
import { attempt } from '../app/store.ts';
import { selected, withPaths } from '../authoring/actions.ts';
import { editFields } from '../authoring/edit-scene.ts';
import { changesAt } from '../authoring/fields.ts';
import { UnitChoice, UpChoice } from '../authoring/model-fit.tsx';
import { isNode } from '../authoring/structure.ts';
import { Fact } from '../controls/facts.tsx';
import { Check } from '../controls/field.tsx';
import { count, extent, fileName } from '../controls/format.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { useEditor, useEntry } from './editor.ts';
import { MaterialGroups } from './material.tsx';
import { DEGREES, Group, Note, Row, Select, Switch, Vector } from './parts.tsx';
import { ShapeGroup } from './shape.tsx';
import { TransformGroup } from './transform.tsx';

const SUB_MESHES_SHOWN = 20;

export function ObjectProperties({ item }: { item: OutlineItem }): ReactNode {
  const object = useEntry<SceneObject>(isNode(item.key) ? undefined : item.path);
  return (
    <>
      {item.dropped && !item.isHidden && (
        <dl className="culled">
          <Fact label="Culled">
            <span className="warning">{item.dropped}</span>
          </Fact>
        </dl>
      )}
      <TransformGroup item={item} />
      {(item.light || item.camera) && <Note>The model’s file sets the rest of this {item.kind}.</Note>}
      {object?.shape && <ShapeGroup path={item.path} shape={object.shape} />}
      {object?.model && <ModelGroup item={item} object={object} />}
      {item.bounds && <VisibilityGroup item={item} />}
      {item.materials.length > 0 && <MaterialGroups key={item.key} item={item} />}
      {object && <MotionGroup item={item} />}
      <Group title="Details">
        <Details item={item} />
      </Group>
    </>
  );
}

const RAYS = {
  camera: ['Seen by camera', 'Off, it still casts its shadow and shows in reflections'],
  shadow: ['Casts shadows', 'Whether it blocks the light of lamps and the sun'],
  reflection: [
    'In reflections',
    'Whether rays meet it after a bounce: in mirrors, through glass, and as bounced light',
  ],
} as const;

/** It applies to all that is selected. */
function VisibilityGroup({ item }: { item: OutlineItem }): ReactNode {
  const own = useEntry<SceneObject['visibility']>([...item.path, 'visibility']);
  const rays = Object.keys(RAYS) as (keyof typeof RAYS)[];
  const set = (ray: string, isOn: boolean): void =>
    attempt(() =>
      withPaths(selected(), (paths) =>
        editFields(
          'Set visibility',
          paths.flatMap((path) =>
            path[0] === 'objects' ? changesAt([...path, 'visibility'], { [ray]: isOn && undefined }) : [],
          ),
        ),
      ),
    );
  return (
    <Group title="Visibility" isInUse={rays.some((ray) => !item.visibility[ray])}>
      {rays.map((ray) => (
        <Row key={ray} label={RAYS[ray][0]} hint={RAYS[ray][1]}>
          <Switch label={RAYS[ray][0]} isOn={own?.[ray] ?? true} onChange={(isOn) => set(ray, isOn)} />
          {own?.[ray] !== false && !item.visibility[ray] && <span className="muted clip">Off in a parent</span>}
        </Row>
      ))}
    </Group>
  );
}

function ModelGroup({ item, object }: { item: OutlineItem; object: SceneObject }): ReactNode {
  const { materialVariants = [], clips = [] } = item.model ?? {};
  const playing = object.animation?.clips;
  const set = (label: string, field: string[], value: unknown): void =>
    editFields(label, [[[...item.path, ...field], value]]);
  const setClips = (to?: string[]): void => set('Choose clips', ['animation', 'clips'], to);
  return (
    <Group title="Model">
      <Row label="File">
        <span className="clip" title={object.model}>
          {fileName(object.model ?? '')}
        </span>
      </Row>
      <Row label="Units">
        <UnitChoice itemKey={item.key} />
      </Row>
      <Row label="Up axis">
        <UpChoice itemKey={item.key} />
      </Row>
      {materialVariants.length > 0 && (
        <Row label="Material set">
          <Select
            label="Material set"
            value={object.materialVariant ?? ''}
            options={['', ...materialVariants]}
            onChange={(to) => set('Choose material set', ['materialVariant'], to || undefined)}
          />
        </Row>
      )}
      {clips.length > 0 && (
        <Row
          label="Clips"
          hint="With none chosen, all play that move different things"
          onReset={playing && (() => setClips())}
        >
          <div className="column clip">
            {[...new Set(clips)].filter(Boolean).map((clip) => (
              <Check
                key={clip}
                isOn={playing?.includes(clip) ?? false}
                onChange={(isOn) =>
                  setClips(isOn ? [...(playing ?? []), clip] : playing?.filter((each) => each !== clip))
                }
              >
                <span className="clip">{clip}</span>
              </Check>
            ))}
          </div>
        </Row>
      )}
    </Group>
  );
}

function MotionGroup({ item }: { item: OutlineItem }): ReactNode {
  const editor = useEditor<ObjectAnimation>([...item.path, 'animation'], { spin: [0, 0, 0] });
  return (
    <Group title="Motion" isInUse={Boolean(valueAt(editor.own, ['spin']) ?? editor.own.keyframes)}>
      <Vector of={editor} name="spin" label="Spin" hint="Degrees a second about its own axes" {...DEGREES} unit="°/s" />
      <Note>For keyframes, go to a time in the Timeline and press the diamond beside a field.</Note>
    </Group>
  );
}

/** What an engineer asks of an instance. */
function Details({ item }: { item: OutlineItem }): ReactNode {
  const facts = useAnswer(useCallback(async () => (await engine).describe(item.key), [item]));
  return (
    <dl>
      {item.bounds && <Fact label="Size">{extent(item.bounds)}</Fact>}
      {item.childCount > 0 && <Fact label="Children">{count(item.childCount)}</Fact>}
      {facts && (
        <>
          <Fact label="ID">{facts.id}</Fact>
          <Fact label="Mask">0x{facts.mask.toString(16).padStart(2, '0')}</Fact>
          <Fact label="Table offset">{facts.tableOffset}</Fact>
          {[...facts.subMeshes.slice(0, SUB_MESHES_SHOWN).entries()].map(([index, part]) => (
            <Fact key={index} label={`Sub-mesh ${index}`}>
              {part.boxes > 0 ? count(part.boxes, 'box', 'boxes') : count(part.triangles, 'triangle')} of{' '}
              {part.material}, {part.isOpaque ? 'opaque' : 'not opaque'}
              {part.dropped && <span className="warning">. {part.dropped}</span>}
            </Fact>
          ))}
          {facts.subMeshes.length > SUB_MESHES_SHOWN && (
            <Fact label="And">{count(facts.subMeshes.length - SUB_MESHES_SHOWN)} more</Fact>
          )}
        </>
      )}
    </dl>
  );
}
