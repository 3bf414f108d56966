import { type ComponentProps, type ReactNode, useState } from 'react';
import './field.css';

interface TextProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string;
  value: string;
  onCommit(text: string): void;
}

/** Commits on Enter or on leaving, so that half a name or number is never applied. */
export function TextField({ label, value, onCommit, ...rest }: TextProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft.trim() !== value) onCommit(draft.trim());
  };
  return (
    <input
      type="text"
      aria-label={label}
      spellCheck={false}
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key !== 'Escape' || draft === undefined) return;
        setDraft(undefined);
        event.stopPropagation();
      }}
      {...rest}
    />
  );
}

/** NaN for what is no number. It takes hexadecimal, and a comma for the decimal point. */
export const parseNumber = (text: string): number => (text === '' ? Number.NaN : Number(text.replace(',', '.')));

interface CheckProps {
  children: ReactNode;
  /** Its accessible name, where the text beside it says too little. */
  label?: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Check({ children, label, isOn, onChange }: CheckProps): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" aria-label={label} checked={isOn} onChange={() => onChange(!isOn)} />
      {children}
    </label>
  );
}

/** A caption beside controls that have names of their own. */
export function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="labelled">
      <span className="muted">{label}</span>
      <div className="row">{children}</div>
    </div>
  );
}
