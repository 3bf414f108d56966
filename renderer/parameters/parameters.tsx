import { NumberField } from '@base-ui/react/number-field';
import { RotateCcw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ParamInfo } from '../../engine/compiler/params.ts';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import { animatedParams } from '../../engine/scene/evaluation/params.ts';
import { lookUp } from '../../engine/scene/records.ts';
import type { Value } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';
import { editFields } from '../authoring/edit-scene.ts';
import type { Change } from '../authoring/fields.ts';
import { keyChange } from '../authoring/keyframes.ts';
import { hexToLinear, linearToHex } from '../controls/color.ts';
import { Empty } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { Slider } from '../controls/slider.tsx';
import { endStep, resolvedDocument, transact } from '../project/index.ts';
import { KeyButton } from '../timeline/key-button.tsx';
import './parameters.css';

const trackOf = (name: string): string[] => ['paramAnimation', name];

/** A parameter that has keyframes gets a key at the time in view. Resetting it removes them. */
function setParameter(name: string, value?: Value): void {
  const merge = value === undefined ? undefined : `parameter ${name}`;
  const change = (scene: Sections): Change[] => {
    if (value === undefined)
      return [
        [['params', name], undefined],
        [trackOf(name), undefined],
      ];
    if (!lookUp(scene.paramAnimation, name)) return [[['params', name], value]];
    return [keyChange(scene, trackOf(name), useStore.getState().view.time, { value })];
  };
  transact(`${value === undefined ? 'Reset' : 'Set'} ${name}`, () => editFields('', change(resolvedDocument())), {
    merge,
  });
}

const isWholeType = (type: string): boolean => /^([iu]32|vec\d[iu])$/.test(type);

export function Parameters(): ReactNode {
  const params = useStore((state) => state.params);
  const still = useStore((state) => resolvedDocument(state).params);
  const animations = useStore((state) => resolvedDocument(state).paramAnimation);
  const time = useStore((state) => (animations ? state.view.time : 0));
  const values = { ...still, ...animatedParams(animations, time) };
  const strays = Object.keys(values).filter((name) => !params.some((info) => info.name === name));
  if (params.length + strays.length === 0)
    return <Empty>The fields of a pipeline's Params struct become controls here.</Empty>;
  return (
    <div className="panel">
      {params.map((info) => (
        <div key={info.name} className="parameter" onPointerDown={endStep}>
          <span className="clip" title={`${info.name}: ${info.type}`}>
            {info.name}
          </span>
          <div className="row">
            <Control
              label={info.name}
              info={info}
              value={lookUp(values, info.name) ?? info.default}
              onChange={(value) => setParameter(info.name, value)}
            />
          </div>
          <KeyButton
            label={info.name}
            track={trackOf(info.name)}
            field="value"
            value={lookUp(values, info.name) ?? info.default}
            home={['params', info.name]}
            isWhole={isWholeType(info.type) || info.options !== undefined}
          />
          <IconButton
            icon={RotateCcw}
            label={`Reset ${info.name}`}
            disabled={
              !lookUp(animations, info.name) && sameJson(lookUp(values, info.name) ?? info.default, info.default)
            }
            onClick={() => setParameter(info.name)}
          />
          {info.description && <p className="muted">{info.description}</p>}
        </div>
      ))}
      {strays.map((name) => (
        <div key={name} className="parameter muted">
          <span className="clip">{name}</span>
          <span className="clip">No field takes it</span>
          <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => setParameter(name)} />
        </div>
      ))}
    </div>
  );
}

interface ControlProps<T extends Value = Value> {
  label: string;
  info: ParamInfo;
  value: T;
  /** Of a vector, whose parts have no room for sliders. */
  isPart?: boolean;
  onChange(value: Value): void;
}

function Control(props: ControlProps): ReactNode {
  const { label, info, value, onChange } = props;
  if (info.options) {
    const index = typeof value === 'string' ? info.options.indexOf(value) : Number(value);
    return (
      <select aria-label={label} value={index} onChange={({ target }) => onChange(Number(target.value))}>
        {info.options.map((option, i) => (
          <option key={option} value={i}>
            {option}
          </option>
        ))}
      </select>
    );
  }
  if (typeof value === 'boolean' || info.type === 'bool') {
    return (
      <input
        type="checkbox"
        role="switch"
        aria-checked={!!value}
        aria-label={label}
        checked={!!value}
        onChange={() => onChange(!value)}
      />
    );
  }
  if (typeof value === 'number') return <Scalar {...props} value={value} />;
  if (!Array.isArray(value)) return null;
  const parts = [...value.entries()].map(([i, part]) => (
    <Control
      key={i}
      label={`${label} ${(info.color ? 'rgba' : 'xyzw')[i]}`}
      info={info}
      isPart
      value={part}
      onChange={(to) => onChange(value.with(i, to))}
    />
  ));
  return (
    <>
      {info.color && value.length >= 3 && <Color {...props} value={value} />}
      {parts}
    </>
  );
}

function Scalar({ label, info: { type, range }, value, isPart, onChange }: ControlProps<number>): ReactNode {
  const isWhole = isWholeType(type);
  const [min, max] = range ?? [type.includes('u') ? 0 : undefined];
  // A power of ten that gives a slider from 100 to 1,000 stops.
  const step = isWhole
    ? 1
    : range && range[1] > range[0]
      ? 10 ** Math.floor(Math.log10((range[1] - range[0]) / 100))
      : 0.1;
  return (
    <>
      {range && !isPart && (
        <Slider label={label} min={range[0]} max={range[1]} step={step} value={value} onChange={onChange} />
      )}
      <NumberField.Root
        className="number-field"
        value={value}
        min={min}
        max={max}
        step={step}
        format={{ maximumFractionDigits: isWhole ? 0 : 6, useGrouping: false }}
        onValueChange={(to) => to !== null && onChange(isWhole ? Math.round(to) : to)}
      >
        <NumberField.Input aria-label={label} />
      </NumberField.Root>
    </>
  );
}

/** The picker sets the hue of a colour brighter than white, and leaves its strength and its alpha alone. */
function Color({ label, info: { range }, value, onChange }: ControlProps<number[]>): ReactNode {
  const strength = Math.max(1, ...value.slice(0, 3));
  const [min, max] = range ?? [0, strength];
  const scale = (part: number): number => Math.min(Math.max(Number((part * strength).toPrecision(4)), min), max);
  const pick = (hex: string): void => onChange([...hexToLinear(hex).map(scale), ...value.slice(3)]);
  return (
    <input
      type="color"
      aria-label={label}
      value={linearToHex(value.map((part) => part / strength))}
      onChange={({ target }) => pick(target.value)}
    />
  );
}
