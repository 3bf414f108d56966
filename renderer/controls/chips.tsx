import { X } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Labelled, TextField } from './field.tsx';

interface ChipsProps {
  label: string;
  values: readonly string[];
  /** What the pipeline has, as suggestions. */
  known?: readonly string[];
  placeholder?: string;
  onChange(values: string[]): void;
}

export function Chips({ label, values, known = [], placeholder = 'Add…', onChange }: ChipsProps): ReactNode {
  const list = useId();
  const add = (text: string): void =>
    onChange([...new Set([...values, ...text.split(',').map((each) => each.trim())])].filter(Boolean));
  return (
    <Labelled label={label}>
      <div className="chips">
        {[...new Set(values)].map((value) => (
          <button
            key={value}
            type="button"
            className="button row"
            aria-label={`Remove ${value}`}
            onClick={() => onChange(values.filter((each) => each !== value))}
          >
            <span className="clip">{value}</span>
            <X />
          </button>
        ))}
        <TextField label={label} list={list} placeholder={placeholder} value="" onCommit={add} />
        <datalist id={list}>
          {known.map((value) => !values.includes(value) && <option key={value} value={value} />)}
        </datalist>
      </div>
    </Labelled>
  );
}

/** Texts written as Name=value. Undefined if one is not. */
export function readPairs(texts: readonly string[]): string[][] | undefined {
  const pairs = texts.map((text) => /^([^=]+?)\s*=\s*(.*)$/.exec(text)?.slice(1) ?? []);
  return pairs.every((pair) => pair.length > 0) ? pairs : undefined;
}
