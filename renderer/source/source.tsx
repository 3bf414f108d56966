import { type ReactNode, useMemo } from 'react';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { highlight } from './highlight.ts';
import './source.css';

function reveal(line: HTMLElement | null): void {
  line?.scrollIntoView({ block: 'center' });
}

export function Source(): ReactNode {
  const file = useStore((state) => state.source?.file ?? state.pipeline?.files[0]);
  const marked = useStore((state) => state.source?.line);
  const text = useStore((state) => (file === undefined ? undefined : state.pipeline?.sources[file]));
  const lines = useMemo(() => [...highlight(text ?? '').entries()], [text]);
  if (text === undefined) return <Empty>Choose a shader under Files to read it.</Empty>;
  return (
    <div className="panel column">
      <div className="source-path row">
        <span className="clip spacer">{file}</span>
        <span className="badge">Read-only</span>
      </div>
      <pre key={file} className="source">
        {lines.map(([index, tokens]) => (
          <code key={index} {...(index + 1 === marked && { className: 'marked', ref: reveal })}>
            {[...tokens.entries()].map(([place, { text, kind }]) => (
              <span key={place} className={kind}>
                {text}
              </span>
            ))}
          </code>
        ))}
      </pre>
    </div>
  );
}
