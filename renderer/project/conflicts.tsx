import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { keepMine, loadFromDisk } from './disk.ts';
import './conflicts.css';

/** Bars rather than dialogs, since they come unasked and must not take a keystroke for an answer. */
export function Conflicts(): ReactNode {
  const conflicts = useStore((state) => state.conflicts);
  return (
    <div className="conflicts">
      {conflicts.map((change) => {
        const problem = 'problem' in change ? change.problem : undefined;
        return (
          <div key={change.file} className="row" role="alert">
            <FileWarning className="warning" />
            <p>
              <b>{change.file}</b> changed on disk, and{' '}
              {problem ? `does not open: ${problem}` : 'you have unsaved edits in it.'}
            </p>
            {!problem && (
              <>
                <button type="button" className="button" onClick={() => loadFromDisk(change)}>
                  Load from Disk
                </button>
                <button type="button" className="button" onClick={() => keepMine(change)}>
                  Keep Mine
                </button>
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}
