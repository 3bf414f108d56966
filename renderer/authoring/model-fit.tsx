import type { ReactNode } from 'react';
import type { SceneObject } from '../../engine/scene/document/schema/objects.ts';
import { parseKey } from '../../engine/scene/keys.ts';
import { lookUp } from '../../engine/scene/records.ts';
import { useStore } from '../app/store.ts';
import { resolvedDocument } from '../project/index.ts';
import { setItemFields } from './edit-scene.ts';

/** Metres in each. */
const UNITS = { Metres: 1, Centimetres: 0.01, Millimetres: 0.001, Inches: 0.0254, Feet: 0.3048 };

interface Props {
  itemKey: string;
  onChange?(): void;
}

function useObject({ itemKey, onChange }: Props) {
  const { name } = parseKey(itemKey);
  const object = useStore((state) => lookUp(resolvedDocument(state).objects, name));
  function set(label: string, fields: SceneObject): void {
    setItemFields(label, [{ path: ['objects', name], fields }]);
    onChange?.();
  }
  return { object, set };
}

/** What a model's file measures in. That is its object's scale, and nothing more. */
export function UnitChoice(props: Props): ReactNode {
  const { object: { scale = 1 } = {}, set } = useObject(props);
  const unit = Object.values(UNITS).find((metres) => [scale].flat().every((each) => each === metres));
  return (
    <select
      aria-label="Units of the file"
      value={unit ?? ''}
      onChange={({ target }) => set('Set units', { scale: target.value === '1' ? undefined : Number(target.value) })}
    >
      {unit === undefined && <option value="">Scaled by hand</option>}
      {Object.entries(UNITS).map(([name, metres]) => (
        <option key={name} value={metres}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A quarter turn about X stands a Z-up model upright. It comes first, so the heading stays. */
export function UpChoice(props: Props): ReactNode {
  const { object: { rotation: [tilt, ...rest] = [0, 0, 0] } = {}, set } = useObject(props);
  return (
    <select
      aria-label="Up axis of the file"
      value={tilt === -90 ? -90 : 0}
      onChange={({ target }) => set('Set up axis', { rotation: [Number(target.value), rest[0], rest[1]] })}
    >
      <option value={0}>Y up</option>
      <option value={-90}>Z up</option>
    </select>
  );
}
