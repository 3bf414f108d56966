import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Diagnostic, formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import './problems.css';

export function Problems(): ReactNode {
  const errors = useStore((state) => state.errors);
  const viewErrors = useStore((state) => state.viewErrors);
  const faults = useStore((state) => state.faults);
  const warnings = useStore((state) => state.warnings);
  const problems = [
    ...[...errors, ...viewErrors].map((diagnostic) => ({ kind: 'Error', diagnostic })),
    ...faults.map((diagnostic) => ({ kind: 'Run-time fault', diagnostic })),
    ...warnings.map((message) => ({ kind: 'Warning', diagnostic: { message } })),
  ];
  if (problems.length === 0) return <Empty>No problems. Errors, run-time faults and warnings are listed here.</Empty>;
  return (
    <ul className="panel problems" aria-label="Problems">
      {[...problems.entries()].map(([index, problem]) => (
        <Problem key={index} {...problem} />
      ))}
    </ul>
  );
}

function Problem({ kind, diagnostic }: { kind: string; diagnostic: Diagnostic }): ReactNode {
  const { file, line } = diagnostic;
  // Only a fault is sure to be about the sources on show: an error may be of a file that did not open.
  const canShow = kind === 'Run-time fault' && file !== undefined;
  return (
    <li>
      {kind === 'Warning' ? <TriangleAlert className="warning" /> : <CircleX className="error" />}
      <p>
        {formatDiagnostic(diagnostic)} <span className="muted">{kind}</span>
      </p>
      {canShow && (
        <button
          type="button"
          className="button"
          onClick={() => useStore.setState({ source: { file, line }, workspace: 'pipeline' })}
        >
          Show source
        </button>
      )}
    </li>
  );
}
