import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { useProblems } from '../problems/problem-list.ts';
import { isReadOnly, isUnsaved, useVariantFiles } from './variant-files.ts';
import './files.css';

export function FileMarks({ file }: { file: string }): ReactNode {
  const errors = useProblems((problems) => problems.filter((each) => each.isInSource && each.file === file).length);
  const unsaved = useStore((state) => isUnsaved(file, state));
  const isLocked = useVariantFiles((files) => isReadOnly(file, files));
  return (
    <>
      {errors > 0 && (
        <span
          className="badge error numbers"
          role="img"
          aria-label={count(errors, 'error')}
          title={count(errors, 'error')}
        >
          {errors}
        </span>
      )}
      {unsaved && <span className="unsaved-mark" role="img" aria-label="Unsaved" title="Unsaved" />}
      {isLocked && <Lock className="lock-mark" role="img" aria-label="Read-only" />}
    </>
  );
}
