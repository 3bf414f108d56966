import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { beginGesture, type Gesture, transact } from '../project/history.ts';
import { dragSideways } from './drag.ts';
import { numberText, readNumber } from './number-text.ts';
import './number-input.css';

const FLOAT32_MAX = 3.4e38;
/** How far the pointer goes to cross a field's whole range. */
const RANGE_PIXELS = 200;
const ARROW_PIXELS = 10;

export interface NumberOptions {
  min?: number;
  max?: number;
  unit?: string;
  /** The change for a pixel of a drag. Left out, it suits the range, or else the value. */
  step?: number;
  isWhole?: boolean;
}

interface Props extends NumberOptions {
  label: string;
  value: number;
  axis?: 'x' | 'y' | 'z';
  /** It is not part of the scene, so it makes no undo step. */
  isLocal?: boolean;
  onChange(value: number): void;
  /** Emptying the field asks for this. */
  onReset?(): void;
}

/** Drag to scrub, click to type, arrows to step. Escape takes back a drag or what was typed. */
export function NumberInput(props: Props): ReactNode {
  const {
    label,
    value,
    unit,
    axis,
    isWhole,
    isLocal,
    onChange,
    onReset,
    min = -FLOAT32_MAX,
    max = FLOAT32_MAX,
  } = props;
  const [draft, setDraft] = useState<string>();
  const [isRefused, setRefused] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const hasRange = props.step === undefined && props.min !== undefined && props.max !== undefined;
  const step = props.step ?? (hasRange ? (max - min) / RANGE_PIXELS : Math.abs(value) / 100 || 0.01);
  const allowed = (to: number): number => Math.min(max, Math.max(min, isWhole ? Math.round(to) : to));
  const stepped = (pixels: number): number =>
    allowed(Number((value + pixels * step).toFixed(Math.min(100, Math.max(0, Math.ceil(-Math.log10(step)) + 1)))));
  const apply = (change: () => void, merge?: string): void =>
    isLocal ? change() : transact(`Set ${label.toLowerCase()}`, change, { merge });

  function commit(): boolean {
    if (draft === undefined) return true;
    const typed = readNumber(draft, unit);
    const isReset = draft.trim() === '' && onReset !== undefined;
    if (!isReset && !Number.isFinite(typed)) return false;
    setDraft(undefined);
    apply(isReset ? onReset : () => onChange(allowed(typed)));
    return true;
  }

  function forget(): void {
    setDraft(undefined);
    setRefused(false);
  }

  function onPointerDown(press: PointerEvent<HTMLElement>): void {
    if (press.button !== 0 || document.activeElement === input.current) return;
    press.preventDefault();
    // What was typed in another field is an edit of its own, ahead of this one.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const local: Gesture = { update: (change) => change(), end() {}, cancel: () => onChange(value) };
    const gesture = isLocal ? local : beginGesture(`Set ${label.toLowerCase()}`);
    dragSideways(press, {
      move: (pixels) => gesture.update(() => onChange(stepped(pixels))),
      end: gesture.end,
      cancel: gesture.cancel,
      click: () => input.current?.focus(),
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (sign) {
      event.preventDefault();
      forget();
      const to = isWhole ? allowed(value + sign) : stepped(sign * (event.shiftKey ? 1 : ARROW_PIXELS));
      apply(() => onChange(to), `number ${label}`);
    } else if (event.key === 'Enter') {
      setRefused(!commit());
      requestAnimationFrame(() => document.activeElement === input.current && input.current?.select());
    } else if (event.key === 'Escape' && draft !== undefined) {
      event.stopPropagation();
      forget();
    }
  }

  const filled = hasRange ? `${(100 * (value - min)) / (max - min)}%` : '0%';
  return (
    <span
      className="number"
      data-axis={axis}
      style={{ '--filled': filled } as CSSProperties}
      onPointerDown={onPointerDown}
    >
      <input
        ref={input}
        type="text"
        role="spinbutton"
        inputMode="decimal"
        autoComplete="off"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={props.min}
        aria-valuemax={props.max}
        aria-valuetext={`${numberText(value)} ${unit ?? ''}`.trim()}
        aria-invalid={isRefused}
        title={isRefused ? 'Type a number, such as 1000 or 0.5' : undefined}
        value={draft ?? numberText(value)}
        onChange={({ target }) => setDraft(target.value)}
        onFocus={({ target }) => target.select()}
        onBlur={() => {
          commit();
          forget();
        }}
        onKeyDown={onKeyDown}
      />
      {unit && !axis && <span aria-hidden>{unit}</span>}
    </span>
  );
}
