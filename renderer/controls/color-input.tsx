import { type ReactNode, useEffect, useRef } from 'react';
import { Color } from 'three';
import { showError } from '../app/store.ts';
import { beginGesture, type Gesture, transact } from '../project/history.ts';
import { hexToLinear, linearToHex } from './color.ts';
import { TextField } from './field.tsx';

interface Props {
  label: string;
  /** Linear, perhaps with alpha. */
  value: readonly number[];
  onChange(value: number[]): void;
}

/** "f80", "#FF8800" or a name from CSS. */
function readHex(text: string): string | undefined {
  const name = text.toLowerCase();
  if (Object.hasOwn(Color.NAMES, name)) return `#${Color.NAMES[name as 'red'].toString(16).padStart(6, '0')}`;
  const [, digits] = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(name) ?? [];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}

/** Edits in sRGB. A colour brighter than white keeps its strength, and any keeps its alpha. */
export function ColorInput({ label, value, onChange }: Props): ReactNode {
  const strength = Math.max(1, ...value.slice(0, 3));
  const hex = linearToHex(value.map((part) => part / strength));
  const step = `Set ${label.toLowerCase()}`;
  const pick = (to: string): void =>
    onChange([...hexToLinear(to).map((part) => Number((part * strength).toPrecision(4))), ...value.slice(3)]);

  // All that happens while the picker is open is one step, from the colour that it opened with.
  const picker = useRef<HTMLInputElement>(null);
  const picking = useRef<{ gesture: Gesture; pick: typeof pick }>(undefined);
  function finish(): void {
    picking.current?.gesture.end();
    picking.current = undefined;
  }
  useEffect(() => {
    const input = picker.current;
    input?.addEventListener('change', finish);
    return () => input?.removeEventListener('change', finish);
  });

  function type(text: string): void {
    const typed = readHex(text);
    if (typed) transact(step, () => pick(typed));
    else showError(new Error(`“${text}” is not a colour. Type it in sRGB, as #ff8800.`));
  }
  return (
    <>
      <input
        ref={picker}
        type="color"
        aria-label={label}
        value={hex}
        onBlur={finish}
        onChange={({ target }) => {
          picking.current ??= { gesture: beginGesture(step), pick };
          picking.current.gesture.update(() => picking.current?.pick(target.value));
        }}
      />
      <TextField label={`${label} in sRGB`} className="numbers" inputMode="text" value={hex} onCommit={type} />
    </>
  );
}
