import { ChevronRight, RotateCcw } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { create } from 'zustand';
import { ColorInput } from '../controls/color-input.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { NumberInput, type NumberOptions } from '../controls/number-input.tsx';
import { KeyButton } from '../timeline/key-button.tsx';
import type { Editor } from './editor.ts';

/** What the user folded or unfolded, by title, so that it stays so from one object to the next. */
const useFolds = create<Record<string, boolean>>(() => ({}));

interface GroupProps {
  title: string;
  startsOpen?: boolean;
  /** Something in it has an effect, which a folded group would hide. */
  isInUse?: boolean;
  children: ReactNode;
}

export function Group({ title, startsOpen = false, isInUse, children }: GroupProps): ReactNode {
  const isOpen = useFolds((folds) => folds[title] ?? startsOpen);
  return (
    <section className="group" aria-label={title}>
      <h3>
        <button
          type="button"
          className="row"
          aria-expanded={isOpen}
          onClick={() => useFolds.setState({ [title]: !isOpen })}
        >
          <ChevronRight />
          {title}
          {isInUse && <span className="in-use" title="In use" />}
        </button>
      </h3>
      {isOpen && children}
    </section>
  );
}

interface RowProps extends ComponentProps<'div'> {
  label: string;
  /** Shorter, where the group's title says the rest. */
  caption?: string;
  hint?: string;
  /** For three axes, which have no room for one each. */
  unit?: string;
  onReset?(): void;
  /** A button at the row's end. */
  end?: ReactNode;
}

export function Row({ label, caption = label, hint, unit, onReset, end, children, ...rest }: RowProps): ReactNode {
  return (
    <div className="property" data-set={onReset !== undefined} {...rest}>
      <div className="row">
        <span className="clip" title={hint ?? label}>
          {caption}
        </span>
        {onReset && <IconButton icon={RotateCcw} label={`Reset ${label.toLowerCase()}`} onClick={onReset} />}
        {unit && <span className="unit">{unit}</span>}
      </div>
      <div className="row">{children}</div>
      {end}
    </div>
  );
}

export interface FieldProps<T> extends Omit<RowProps, 'children' | 'onReset' | 'onChange'> {
  of: Editor<T>;
  name: keyof T & string;
  /** The document must give it, so it cannot be reset. */
  isRequired?: boolean;
}

/** A row for one field, with its reset and its keyframes. */
export function Field<T>(props: FieldProps<T> & { children: ReactNode }): ReactNode {
  const { of, name, isRequired: _, label, ...rest } = props;
  const key = of.keys?.fields.includes(name) && (
    <KeyButton label={label} track={of.keys.track} field={name} value={of.values[name]} />
  );
  return <Row label={label} onReset={resetOf(props)} end={key} {...rest} />;
}

const setterOf =
  <T,>({ of, name, label }: FieldProps<T>) =>
  (value: unknown): void =>
    of.set(`${value === undefined ? 'Reset' : 'Set'} ${label.toLowerCase()}`, { [name]: value } as Partial<T>);

function resetOf<T>(props: FieldProps<T>): (() => void) | undefined {
  return props.isRequired || props.of.own[props.name] === undefined ? undefined : () => setterOf(props)(undefined);
}

export function Scalar<T>({ min, max, unit, step, isWhole, ...field }: FieldProps<T> & NumberOptions): ReactNode {
  return (
    <Field {...field}>
      <NumberInput
        {...{ min, max, unit, step, isWhole }}
        label={field.label}
        value={field.of.values[field.name] as number}
        onChange={setterOf(field)}
        onReset={resetOf(field)}
      />
    </Field>
  );
}

export const AXES = ['X', 'Y', 'Z'];

interface PartsProps extends NumberOptions {
  label: string;
  value: readonly number[];
  parts?: readonly string[];
  onChange(value: number[], part: number): void;
}

export function Parts({ label, value, parts = AXES, onChange, ...options }: PartsProps): ReactNode {
  return parts.map((part, index) => (
    <NumberInput
      key={part}
      {...options}
      label={`${label} ${part}`}
      axis={parts === AXES ? (part.toLowerCase() as 'x') : undefined}
      value={value[index]}
      onChange={(to) => onChange(value.with(index, to), index)}
    />
  ));
}

export function Vector<T>(props: FieldProps<T> & NumberOptions & Pick<PartsProps, 'parts'>): ReactNode {
  const { min, max, unit, step, isWhole, parts, ...field } = props;
  return (
    <Field {...field} unit={parts ? undefined : unit}>
      <Parts
        {...{ min, max, unit, step, isWhole, parts }}
        label={field.label}
        value={field.of.values[field.name] as number[]}
        onChange={setterOf(field)}
      />
    </Field>
  );
}

export function Color<T>(field: FieldProps<T>): ReactNode {
  return (
    <Field {...field}>
      <ColorInput label={field.label} value={field.of.values[field.name] as number[]} onChange={setterOf(field)} />
    </Field>
  );
}

export function Switch({ label, isOn, onChange }: { label: string; isOn: boolean; onChange(isOn: boolean): void }) {
  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={label}
      aria-checked={isOn}
      checked={isOn}
      onChange={() => onChange(!isOn)}
    />
  );
}

export function Flag<T>(field: FieldProps<T>): ReactNode {
  return (
    <Field {...field}>
      <Switch label={field.label} isOn={Boolean(field.of.values[field.name])} onChange={setterOf(field)} />
    </Field>
  );
}

interface SelectProps<V extends string> {
  label: string;
  value: V;
  /** A list, or captions by value. */
  options: readonly V[] | Partial<Record<V, string>>;
  onChange(value: V): void;
}

export function Select<V extends string>({ label, value, options, onChange }: SelectProps<V>): ReactNode {
  const pairs = Array.isArray(options) ? options.map((each) => [each, each]) : Object.entries(options);
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value as V)}>
      {pairs.map(([each, caption]) => (
        <option key={each} value={each}>
          {caption || 'None'}
        </option>
      ))}
    </select>
  );
}

export function Choice<T>({ options, ...field }: FieldProps<T> & Pick<SelectProps<string>, 'options'>): ReactNode {
  return (
    <Field {...field}>
      <Select
        label={field.label}
        value={String(field.of.values[field.name])}
        options={options}
        onChange={setterOf(field)}
      />
    </Field>
  );
}

export const Note = ({ children }: { children: ReactNode }): ReactNode => <p className="note muted">{children}</p>;

export const Action = (props: ComponentProps<'button'>): ReactNode => (
  <button type="button" className="button" {...props} />
);

export const FRACTION = { min: 0, max: 1 };
export const DEGREES = { unit: '°', step: 0.5 };
/** The schema's positive numbers must stay above 0. */
export const LENGTH = { unit: 'm', min: 1e-6 };
