import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { moveFocus } from '../controls/arrow-keys.ts';
import { Empty } from '../controls/facts.tsx';
import { InspectFault } from '../debug/inspect-fault.tsx';
import { openSource } from '../editor/tabs.ts';
import { type Problem, useProblems } from './problem-list.ts';
import './problems.css';

export function Problems(): ReactNode {
  const problems = useProblems();
  if (problems.length === 0) return <Empty>No problems. Errors, run-time faults and warnings are listed here.</Empty>;
  return (
    <ul className="panel problems" aria-label="Problems" onKeyDown={(event) => moveFocus(event, 'button')}>
      {[...problems.entries()].map(([index, problem]) => (
        <li key={index} className="row">
          <Row {...problem} />
          {problem.sample && <InspectFault place={problem.sample} />}
        </li>
      ))}
    </ul>
  );
}

function Row({ kind, message, file, line, column, isInSource }: Problem): ReactNode {
  const content = (
    <>
      {kind === 'Warning' ? <TriangleAlert className="warning" /> : <CircleX className="error" />}
      <span className="spacer">
        {message} <span className="muted numbers">{[file, line, column].filter(Boolean).join(':')}</span>
      </span>
      <span className="muted">{kind}</span>
    </>
  );
  if (!isInSource || !file) return <div className="problem">{content}</div>;
  return (
    <button type="button" className="problem" onClick={() => openSource({ file, line, column })}>
      {content}
    </button>
  );
}
