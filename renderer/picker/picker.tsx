import { Dialog } from '@base-ui/react/dialog';
import { ArrowUp, Box, Clapperboard, Folder as FolderIcon, X } from 'lucide-react';
import { basename, dirname, isAbsolute, join, normalize } from 'pathe';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { type Folder, isOpenable, withSceneSuffix } from '../../preload/host.ts';
import { ask } from '../controls/ask.tsx';
import { Empty } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { VirtualList } from '../controls/virtual-list.tsx';
import { host } from '../host/host.ts';
import { type PickerRequest, usePicker } from './choose.ts';
import './picker.css';

const focus = (input: HTMLInputElement | null): void => input?.focus();

let lastFolder = '';

/** Stands in for the native open and save dialogs in a browser. */
export function Picker(): ReactNode {
  const request = usePicker((state) => state.request);
  if (!request) return null;
  return (
    <Dialog.Root open disablePointerDismissal onOpenChange={() => request.answer()}>
      <Dialog.Portal>
        <Dialog.Backdrop className="dialog-backdrop" />
        <Dialog.Popup className="dialog picker raised column">
          <Dialog.Title>
            {request.mode === 'open' ? 'Open a model or a scene' : 'Save the scene and its shaders'}
          </Dialog.Title>
          <Browser key={request.mode} {...request} />
          <Dialog.Close render={<IconButton icon={X} label="Close" />} />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** Undefined if the file exists and the user keeps it. */
async function pickSavePath(path: string): Promise<string | undefined> {
  const name = basename(path);
  const { entries } = await host.listFolder(dirname(path)).catch(() => ({ entries: [] }));
  const isTaken = entries.some((entry) => entry.name.toLowerCase() === name.toLowerCase());
  const question = {
    title: `Replace ${name}?`,
    detail: 'A scene of that name is there already.',
    choices: ['Replace'],
  };
  return !isTaken || (await ask(question)) ? host.pickSavePath(path) : undefined;
}

function Browser({ mode, suggestion, answer }: PickerRequest): ReactNode {
  const [folder, setFolder] = useState<Folder>();
  const [typed, setTyped] = useState<string>();
  const [name, setName] = useState(basename(suggestion));
  const [error, setError] = useState<string>();
  const fail = useCallback(({ message }: Error) => setError(message), []);
  const enter = useCallback(
    (path: string) => {
      host.listFolder(path).then((listed) => {
        lastFolder = listed.path;
        setFolder(listed);
        setTyped(undefined);
        setError(undefined);
      }, fail);
    },
    [fail],
  );
  useEffect(() => enter(isAbsolute(suggestion) ? dirname(suggestion) : lastFolder), [enter, suggestion]);

  function pick(path: string): void {
    const picked = mode === 'open' ? host.pickFile(path) : pickSavePath(withSceneSuffix(path));
    picked.then((granted) => granted && answer(granted), fail);
  }

  function resolve(base: string, text: string): string {
    // Windows copies a path with quotes around it.
    const path = text.trim().replace(/^"(.*)"$/, '$1');
    return isAbsolute(path) ? normalize(path) : join(base, path);
  }

  // The first listing would overwrite what had been typed before it.
  if (!folder && !error) return null;
  const typedPath = resolve(folder?.path ?? '', typed ?? '');
  const entries =
    folder?.entries.filter((entry) => mode === 'open' || entry.isFolder || /\.json$/i.test(entry.name)) ?? [];
  return (
    <>
      <form className="row" action={() => (isOpenable(typedPath) ? pick : enter)(typedPath)}>
        <input
          ref={mode === 'open' ? focus : undefined}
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
          onClick={() => folder?.parent && enter(folder.parent)}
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
          const choose = () => (isFolder ? enter(path) : mode === 'open' ? pick(path) : setName(name));
          return (
            <button key={path} type="button" className="list-row" style={style} onClick={choose}>
              <Icon className={isFolder ? undefined : 'accent'} />
              <span className="clip">{name}</span>
            </button>
          );
        }}
      </VirtualList>
      {mode === 'save' && (
        <form className="row picker-name" action={() => pick(resolve(typedPath, name))}>
          <input
            ref={focus}
            type="text"
            aria-label="Name"
            spellCheck={false}
            value={name}
            onFocus={({ target }) => target.setSelectionRange(0, name.replace(/\.scene\.json$/i, '').length)}
            onChange={({ target }) => setName(target.value)}
          />
          <button type="submit" className="button primary" disabled={!name.trim()}>
            Save
          </button>
        </form>
      )}
    </>
  );
}
