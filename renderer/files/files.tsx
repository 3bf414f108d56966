import { FileCode, FilePlus, Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { isShipped } from '../../engine/scene/shader-files.ts';
import { SHIPPED_PREFIX, shippedShaders } from '../../shaders/index.ts';
import { moveFocus } from '../controls/arrow-keys.ts';
import { Empty } from '../controls/facts.tsx';
import { fileName } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { activeFile, openSource, useTabs } from '../editor/tabs.ts';
import { addSource } from '../project/index.ts';
import { refuseName, removeFile, renameFile } from './file-edits.ts';
import { FileMarks } from './marks.tsx';
import { useVariantFiles } from './variant-files.ts';
import './files.css';

const LIBRARY = [...shippedShaders.keys()].filter((file) => file.startsWith(`${SHIPPED_PREFIX}library/`)).sort();

export function Files(): ReactNode {
  const { stages, all } = useVariantFiles();
  const [isAdding, setIsAdding] = useState(false);
  if (all.length === 0) return <Empty>Open a scene to list its shaders.</Empty>;
  const imports = all.filter((file) => !stages.includes(file));
  const rows = (files: readonly string[], canRemove = false): ReactNode =>
    files.map((file) => <FileRow key={file} file={file} canRemove={canRemove} />);
  return (
    <nav className="panel files" aria-label="Shader files" onKeyDown={(event) => moveFocus(event, '.file-name')}>
      <section className="section flush">
        <h2 className="row">
          <span className="spacer">Stages</span>
          <IconButton icon={FilePlus} label="New file" onClick={() => setIsAdding(true)} />
        </h2>
        {rows(stages, stages.length > 1)}
        {isAdding && (
          <NameField
            neighbour={stages.find((file) => !isShipped(file)) ?? '.'}
            onAccept={(name) => openSource({ file: addSource(name, '') })}
            onClose={() => setIsAdding(false)}
          />
        )}
      </section>
      {imports.length > 0 && (
        <section className="section flush">
          <h2>Imports</h2>
          {rows(imports)}
        </section>
      )}
      <section className="section flush">
        <h2>Library</h2>
        {rows(LIBRARY)}
      </section>
    </nav>
  );
}

function FileRow({ file, canRemove }: { file: string; canRemove: boolean }): ReactNode {
  const isCurrent = useTabs((tabs) => activeFile(tabs) === file);
  const [isRenaming, setIsRenaming] = useState(false);
  const name = fileName(file);
  if (isRenaming) {
    return (
      <NameField
        neighbour={file}
        name={name}
        onAccept={(typed) => renameFile(file, typed)}
        onClose={() => setIsRenaming(false)}
      />
    );
  }
  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'F2' && !isShipped(file)) setIsRenaming(true);
    if (key === 'Delete' && canRemove) removeFile(file);
  }
  return (
    <div className="list-row file" aria-current={isCurrent}>
      <button
        type="button"
        className="file-name row spacer"
        title={file}
        onClick={() => openSource({ file })}
        onKeyDown={onKeyDown}
      >
        <FileCode />
        <span className="clip spacer">{name}</span>
        <FileMarks file={file} />
      </button>
      {!isShipped(file) && (
        <IconButton icon={Pencil} label={`Rename ${name}`} shortcut="F2" onClick={() => setIsRenaming(true)} />
      )}
      {canRemove && (
        <IconButton icon={Trash2} label={`Remove ${name}`} shortcut="Delete" onClick={() => removeFile(file)} />
      )}
    </div>
  );
}

interface NameProps {
  neighbour: string;
  name?: string;
  onAccept(name: string): void;
  onClose(): void;
}

function selectStem(input: HTMLInputElement | null): void {
  input?.focus();
  input?.setSelectionRange(0, input.value.lastIndexOf('.'));
}

function NameField({ neighbour, name = '', onAccept, onClose }: NameProps): ReactNode {
  const [typed, setTyped] = useState(name);
  const isChanged = typed !== '' && typed !== name;
  const refusal = isChanged ? refuseName(typed, neighbour) : undefined;
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' && (event.key !== 'Enter' || refusal)) return;
    event.preventDefault();
    if (event.key === 'Enter' && isChanged) onAccept(typed.trim());
    onClose();
  }
  return (
    <div className="name-field column">
      <input
        ref={selectStem}
        type="text"
        aria-label="File name"
        aria-invalid={refusal !== undefined}
        placeholder="name.wgsl"
        spellCheck={false}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={onClose}
      />
      {refusal && (
        <p className="error" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}
