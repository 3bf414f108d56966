import { CircleX, X } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { isShipped } from '../../engine/scene/shader-files.ts';
import { useStore } from '../app/store.ts';
import { moveFocus } from '../controls/arrow-keys.ts';
import { Empty } from '../controls/facts.tsx';
import { fileName } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { FileMarks } from '../files/marks.tsx';
import { isReadOnly, useVariantFiles } from '../files/variant-files.ts';
import { useProblems } from '../problems/problem-list.ts';
import { unshareFiles, variantsUsing } from '../project/index.ts';
import { activeFile, closeTab, openSource, useTabs } from './tabs.ts';
import './editor.css';

const CodeEditor = lazy(() => import('./code/code-editor.tsx'));

export function Editor(): ReactNode {
  const file = useTabs(activeFile);
  if (file === undefined) return <Empty>Open a scene to edit its shaders.</Empty>;
  return (
    <div className="editor column">
      <TabStrip />
      <Ownership file={file} />
      <Suspense>
        <CodeEditor />
      </Suspense>
      <FirstProblem file={file} />
    </div>
  );
}

const reveal = (tab: HTMLElement | null): void => void tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

function TabStrip(): ReactNode {
  const tabs = useTabs((state) => state.tabs);
  const activeId = useTabs((state) => state.activeId);
  return (
    <div
      className="editor-tabs"
      role="tablist"
      aria-label="Open files"
      onKeyDown={(event) => moveFocus(event, '[role=tab]')}
    >
      {tabs.map(({ id, file }) => (
        <div key={id} className="editor-tab row" ref={id === activeId ? reveal : undefined}>
          <button
            type="button"
            className="row"
            role="tab"
            title={file}
            aria-selected={id === activeId}
            onClick={() => openSource({ file })}
            onAuxClick={({ button }) => button === 1 && closeTab(id)}
            onKeyDown={({ key }) => key === 'Delete' && closeTab(id)}
          >
            {fileName(file)}
            <FileMarks file={file} />
          </button>
          {tabs.length > 1 && (
            <IconButton icon={X} label={`Close ${fileName(file)}`} tabIndex={-1} onClick={() => closeTab(id)} />
          )}
        </div>
      ))}
    </div>
  );
}

/** Says what an edit would touch. It is always one line high, so that the code does not jump at the first keystroke. */
function Ownership({ file }: { file: string }): ReactNode {
  const document = useStore((state) => state.project?.document);
  const isLocked = useVariantFiles((files) => isReadOnly(file, files));
  // Not on every keystroke: this parses the files of every variant.
  const sharers = useMemo(() => {
    const { project } = useStore.getState();
    return project && document && !isShipped(file) ? variantsUsing(project, file) : [];
  }, [document, file]);
  const shipped = isLocked ? 'Part of Rayscope: read-only' : 'Shipped: editing makes your own copy';
  const note = isShipped(file) ? shipped : sharers.length > 1 ? `Shared by ${sharers.join(', ')}` : undefined;
  return (
    <div className="editor-note row muted">
      <span className="clip spacer" title={file}>
        {file}
      </span>
      <span className="clip" title={note}>
        {note}
      </span>
      {sharers.length > 1 && (
        <button type="button" className="button" onClick={() => unshareFiles()}>
          Make own copy
        </button>
      )}
    </div>
  );
}

function FirstProblem({ file }: { file: string }): ReactNode {
  const problems = useProblems().filter(({ isInSource }) => isInSource);
  const problem = problems.find((each) => each.file === file) ?? problems.at(0);
  if (!problem) return null;
  const { message, file: where = file, line, column } = problem;
  return (
    <button
      type="button"
      className="editor-problem"
      title={message}
      onClick={() => openSource({ file: where, line, column })}
    >
      <CircleX className="error" />
      <span className="clip spacer">{message}</span>
      <span className="muted numbers">
        {where === file ? `Line ${line}` : `${fileName(where)}:${line}`}
        {problems.length > 1 && `, and ${problems.length - 1} more`}
      </span>
    </button>
  );
}
