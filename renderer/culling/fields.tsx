import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tags } from '../../engine/scene/document/schema/culling.ts';
import { tagPairs } from '../../engine/scene/evaluation/material-culling.ts';
import { groupBy } from '../../engine/scene/records.ts';
import { freeName } from '../../engine/scene/shader-files.ts';
import { Chips, readPairs } from '../controls/chips.tsx';
import { Check, Labelled, parseNumber, TextField } from '../controls/field.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { refuse, setRule } from './edit.ts';

export type RulePath = Parameters<typeof setRule>[0];

export function Names({
  path,
  values = [],
  ...rest
}: {
  label: string;
  path: RulePath;
  values?: string[];
  known: string[];
}): ReactNode {
  return <Chips {...rest} values={values} onChange={(names) => setRule(path, names.length > 0 ? names : undefined)} />;
}

export function TagList({
  path,
  tags,
  ...rest
}: {
  label: string;
  path: RulePath;
  tags?: Tags;
  known: string[];
}): ReactNode {
  function change(texts: string[]): void {
    const pairs = readPairs(texts);
    if (!pairs) return void refuse(path[0], 'Write a tag as Name=value.');
    const entries = [...groupBy(pairs, ([tag]) => tag)].map(([tag, all]) => [
      tag,
      all.length > 1 ? all.map((pair) => pair[1]) : all[0][1],
    ]);
    setRule(path, entries.length > 0 ? Object.fromEntries(entries) : undefined);
  }
  return (
    <Chips {...rest} placeholder="Name=value" values={tagPairs(tags).map((pair) => pair.join('='))} onChange={change} />
  );
}

interface ChoicesProps<T extends string> {
  label: string;
  path: RulePath;
  options: Readonly<Record<T, string>>;
  values: readonly NoInfer<T>[];
}

export function Choices<T extends string>({ label, path, options, values }: ChoicesProps<T>): ReactNode {
  const all = Object.keys(options) as T[];
  return (
    <Labelled label={label}>
      <div className="chips wide">
        {all.map((option) => (
          <Check
            key={option}
            label={`${label}: ${options[option]}`}
            isOn={values.includes(option)}
            onChange={(isOn) =>
              setRule(
                path,
                all.filter((each) => (each === option ? isOn : values.includes(each))),
              )
            }
          >
            {options[option]}
          </Check>
        ))}
      </div>
    </Labelled>
  );
}

interface NumbersProps {
  label: string;
  path: RulePath;
  value: number | readonly number[];
  /** What the numbers of a list are called. */
  parts?: readonly string[];
  unit?: string;
  show?(value: number): string;
}

export function Numbers({ label, path, value, parts = ['x', 'y', 'z'], unit, show = String }: NumbersProps): ReactNode {
  const field = (name: string, number: number, change: (to: number) => unknown): ReactNode => (
    <TextField
      key={name}
      label={name}
      className="numbers"
      value={show(number)}
      onCommit={(text) => setRule(path, change(parseNumber(text)))}
    />
  );
  return (
    <Labelled label={label}>
      {typeof value === 'number'
        ? field(label, value, (to) => to)
        : value.map((part, i) => field(`${label} ${parts[i]}`, part, (to) => value.with(i, to)))}
      {unit && <span className="muted">{unit}</span>}
    </Labelled>
  );
}

interface NamedProps<T> {
  field: 'instanceTests' | 'planes';
  noun: string;
  entries: Readonly<Record<string, T>>;
  fresh: T;
  children(entry: T, name: string): ReactNode;
}

/** Entries that the user names, adds and removes. */
export function NamedList<T>({ field, noun, entries, fresh, children }: NamedProps<T>): ReactNode {
  const isTaken = (name: string): boolean => Object.hasOwn(entries, name);
  function rename(name: string, to: string): void {
    if (!to || isTaken(to)) refuse(field, `Each ${noun} needs a name of its own.`);
    else
      setRule(
        [field],
        Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key === name ? to : key, entry])),
      );
  }
  return (
    <>
      {Object.entries(entries).map(([name, entry]) => (
        <fieldset key={name} className="named" aria-label={`${noun} ${name}`}>
          <Labelled label="Name">
            <TextField label="Name" value={name} onCommit={(to) => rename(name, to)} />
            <IconButton
              icon={Trash2}
              label={`Remove ${noun} ${name}`}
              onClick={() => setRule([field, name], undefined)}
            />
          </Labelled>
          {children(entry, name)}
        </fieldset>
      ))}
      <button
        type="button"
        className="button row"
        onClick={() => setRule([field, freeName(noun, isTaken, ' ')], fresh)}
      >
        <Plus />
        Add {noun}
      </button>
    </>
  );
}
