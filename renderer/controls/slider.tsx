import type { CSSProperties, ReactNode } from 'react';

interface Props {
  label: string;
  min: number;
  max: number;
  step: number;
  value: number;
  onChange(value: number): void;
}

export function Slider({ label, onChange, ...range }: Props): ReactNode {
  const filled = `${(100 * (range.value - range.min)) / (range.max - range.min)}%`;
  return (
    <input
      type="range"
      aria-label={label}
      style={{ '--filled': filled } as CSSProperties}
      onChange={({ target }) => onChange(target.valueAsNumber)}
      {...range}
    />
  );
}
