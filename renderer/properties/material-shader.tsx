import type { ReactNode } from 'react';
import type { MaterialShader } from '../../engine/scene/document/schema/pipeline.ts';
import { toRecord } from '../../engine/scene/evaluation/table.ts';
import { lookUp } from '../../engine/scene/records.ts';
import { freeName } from '../../engine/scene/shader-files.ts';
import { attempt, useStore } from '../app/store.ts';
import { Chips, readPairs } from '../controls/chips.tsx';
import { parseNumber, TextField } from '../controls/field.tsx';
import { resolvedDocument, setInVariant, transact } from '../project/index.ts';
import type { MaterialEditor } from './material-fields.tsx';
import { Action, Group, Note, Row, Select } from './parts.tsx';

const LAST_QUEUE = 5000;

function tagsOf(texts: string[]): MaterialShader['tags'] {
  const pairs = readPairs(texts);
  if (!pairs) throw new Error('Write a tag as Name=value.');
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function queueOf(text: string): number | undefined {
  const queue = parseNumber(text);
  if (text === '') return undefined;
  if (Number.isInteger(queue) && queue >= 0 && queue <= LAST_QUEUE) return queue;
  throw new Error(`A queue is a whole number from 0 to ${LAST_QUEUE}.`);
}

/** The hit group that each pass runs on this material, and what culling rules read. */
export function ShaderGroup({ of }: { of: MaterialEditor }): ReactNode {
  const { materialShaders, hitGroups, rayTypes } = useStore((state) => resolvedDocument(state).pipeline);
  const name = lookUp(materialShaders, of.own.shader ?? 'default') ? (of.own.shader ?? 'default') : 'default';
  const shader = materialShaders[name];
  const passes = [...new Set([...Object.values(rayTypes), ...Object.keys(shader.passes)])];

  const set = (field: string[], value: () => unknown): void =>
    attempt(() => setInVariant(['pipeline', 'materialShaders', name, ...field], value()));
  const use = (to: string): void => of.set('Set shader', { shader: to === 'default' ? undefined : to });
  function copy(): void {
    const own = freeName(of.material.name || 'shader', (each) => Object.hasOwn(materialShaders, each));
    transact('New shader', () => {
      setInVariant(['pipeline', 'materialShaders', own], shader);
      use(own);
    });
  }
  function setPass(pass: string, group: string): void {
    const { data } = toRecord(lookUp(shader.passes, pass));
    const record = data === undefined ? group : { shader: group, data };
    set(['passes', pass], () => (group ? record : {}));
  }
  return (
    <Group title="Shader" isInUse={name !== 'default'}>
      <Row label="Shader">
        <Select label="Material shader" value={name} options={Object.keys(materialShaders)} onChange={use} />
        <Action aria-label="New shader for this material" onClick={copy}>
          New
        </Action>
      </Row>
      <Note>What follows applies to every material with this shader.</Note>
      {passes.map((pass) => (
        <Row key={pass} label={`Pass ${pass}`}>
          <Select
            label={`Hit group of pass ${pass}`}
            value={toRecord(lookUp(shader.passes, pass)).shader ?? ''}
            options={['', ...Object.keys(hitGroups)]}
            onChange={(group) => setPass(pass, group)}
          />
        </Row>
      ))}
      <Chips
        label="Tags"
        placeholder="Name=value"
        values={Object.entries(shader.tags ?? {}).map((pair) => pair.join('='))}
        onChange={(texts) => set(['tags'], () => tagsOf(texts))}
      />
      <Chips
        label="Keywords"
        values={shader.keywords ?? []}
        onChange={(to) => set(['keywords'], () => (to.length > 0 ? to : undefined))}
      />
      <Row label="Queue">
        <TextField
          label="Queue"
          placeholder="By the material’s alpha"
          value={String(shader.queue ?? '')}
          onCommit={(text) => set(['queue'], () => queueOf(text))}
        />
      </Row>
    </Group>
  );
}
