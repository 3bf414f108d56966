import type { ReactNode } from 'react';
import { linearToHex } from './color.ts';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="section">
      <h2 className="clip">{title}</h2>
      <dl>{children}</dl>
    </section>
  );
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="fact">
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** `color` is linear. */
export function Swatch({ color }: { color: readonly number[] }): ReactNode {
  return <span className="swatch" style={{ background: linearToHex(color) }} />;
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="empty">{children}</p>;
}
