import { Dialog } from '@base-ui/react/dialog';
import { ArrowUp, Box, Clapperboard, Folder as FolderIcon, X } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { type Folder, isOpenable } from '../../preload/host.ts';
import { openFile } from '../app/engine.ts';
import { showError, useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { VirtualList } from '../controls/virtual-list.tsx';
import { host } from '../host/host.ts';
import './picker.css';

const close = (): void => useStore.setState({ isPicking: false });

const focus = (input: HTMLInputElement | null): void => input?.focus();

let lastFolder = '';

/** Stands in for the native open dialog in a browser. */
export function Picker(): ReactNode {
  const isPicking = useStore((state) => state.isPicking);
  return (
    <Dialog.Root open={isPicking} onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Backdrop className="picker-backdrop" />
        <Dialog.Popup className="picker raised column">
          <Dialog.Title>Open a model or a scene</Dialog.Title>
          <Browser />
          <Dialog.Close render={<IconButton icon={X} label="Close" />} />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function pick(path: string): void {
  close();
  host.pickFile(path).then(openFile).catch(showError);
}

function Browser(): ReactNode {
  const [folder, setFolder] = useState<Folder>();
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const enter = useCallback((path: string) => {
    host.listFolder(path).then(
      (listed) => {
        lastFolder = listed.path;
        setFolder(listed);
        setError(undefined);
      },
      ({ message }: Error) => setError(message),
    );
  }, []);
  useEffect(() => enter(lastFolder), [enter]);

  function go(path: string, isFolder: boolean): void {
    setTyped(undefined);
    if (isFolder) enter(path);
    else pick(path);
  }

  function submit(): void {
    // Windows copies a path with quotes around it.
    const text = (typed ?? '').trim().replace(/^"(.*)"$/, '$1');
    const path = /^([/\\]|\w:)/.test(text) ? text : `${folder?.path}/${text}`;
    go(path, !isOpenable(path));
  }

  // The first listing would overwrite what had been typed before it.
  if (!folder && !error) return null;
  const entries = folder?.entries ?? [];
  return (
    <>
      <form className="row" action={submit}>
        <input
          ref={focus}
          type="text"
          aria-label="Path"
          spellCheck={false}
          value={typed ?? folder?.path ?? ''}
          onChange={({ target }) => setTyped(target.value)}
        />
        <IconButton
          icon={ArrowUp}
          label="Parent folder"
          disabled={!folder?.parent}
          onClick={() => folder?.parent && go(folder.parent, true)}
        />
      </form>
      {error && (
        <p className="error" role="alert">
          {error}
        </p>
      )}
      {folder && entries.length === 0 && <Empty>No folders, scenes or glTF models here.</Empty>}
      <VirtualList key={folder?.path} count={entries.length} rowHeight={28}>
        {(index, style) => {
          const { name, path, isFolder } = entries[index];
          const Icon = isFolder ? FolderIcon : /\.json$/i.test(name) ? Clapperboard : Box;
          return (
            <button key={path} type="button" className="list-row" style={style} onClick={() => go(path, isFolder)}>
              <Icon className={isFolder ? undefined : 'accent'} />
              <span className="clip">{name}</span>
            </button>
          );
        }}
      </VirtualList>
    </>
  );
}
