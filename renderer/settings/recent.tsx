import { Box, Clapperboard } from 'lucide-react';
import { dirname } from 'pathe';
import type { ReactNode } from 'react';
import { kindOf } from '../../preload/host.ts';
import { openFile } from '../app/engine.ts';
import { showError } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { fileName } from '../controls/format.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { host } from '../host/host.ts';
import { closeDeskDialog } from './commands.ts';

const listRecent = (): Promise<string[]> => host.listRecent();
const focus = (button: HTMLElement | null): void => button?.focus();

function closeWith(action: Promise<unknown>): void {
  closeDeskDialog();
  action.catch(showError);
}

export function Recent(): ReactNode {
  const paths = useAnswer(listRecent);
  if (!paths) return null;
  if (paths.length === 0) return <Empty>The scenes and models that you open or save are listed here.</Empty>;
  return (
    <>
      {paths.map((path, index) => (
        <button
          key={path}
          ref={index === 0 ? focus : undefined}
          type="button"
          className="list-row recent-file"
          title={path}
          onClick={() => closeWith(openFile(path))}
        >
          {kindOf(path) === 'model' ? <Box className="accent" /> : <Clapperboard className="accent" />}
          <span className="clip">{fileName(path)}</span>
          <span className="clip muted">{dirname(path)}</span>
        </button>
      ))}
      <div className="dialog-buttons section">
        <button type="button" className="button" onClick={() => closeWith(host.clearRecent())}>
          Clear List
        </button>
      </div>
    </>
  );
}
