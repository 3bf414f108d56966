import { Dialog } from '@base-ui/react/dialog';
import { ArrowUp, Box, Clapperboard, FileDigit, Folder as FolderIcon, Image, X } from 'lucide-react';
import { basename, dirname, isAbsolute, join, normalize } from 'pathe';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { type Folder, hasExtension, kindOf, WANTED, withSceneSuffix } from '../../preload/host.ts';
import { ask } from '../controls/ask.tsx';
import { Empty } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { useAnswer } from '../controls/use-answer.ts';
import { VirtualList } from '../controls/virtual-list.tsx';
import { host } from '../host/host.ts';
import { type PickerRequest, usePicker } from './choose.ts';
import './picker.css';

const focus = (input: HTMLInputElement | null): void => input?.focus();

const TITLES = { save: 'Save the scene and its shaders', folder: 'Choose a folder for the pictures' };
const ICONS = { scene: Clapperboard, model: Box, environment: Image, texture: Image, data: FileDigit };

/** Stands in for the native open and save dialogs in a browser. */
export function Picker(): ReactNode {
  const request = usePicker((state) => state.request);
  if (!request) return null;
  const { mode } = request;
  return (
    <Dialog.Root open disablePointerDismissal onOpenChange={() => request.answer()}>
      <Dialog.Portal>
        <Dialog.Backdrop className="dialog-backdrop" />
        <Dialog.Popup className="dialog picker raised column">
          <Dialog.Title>{mode === 'save' || mode === 'folder' ? TITLES[mode] : WANTED[mode].title}</Dialog.Title>
          <Browser key={mode} {...request} />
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
  const wanted = mode === 'save' || mode === 'folder' ? undefined : mode;
  const [folder, setFolder] = useState<Folder>();
  const [typed, setTyped] = useState<string>();
  const [name, setName] = useState(basename(suggestion));
  const [error, setError] = useState<string>();
  const fail = useCallback(({ message }: Error) => setError(message), []);
  const enter = useCallback(
    (path: string) => {
      host.listFolder(path, wanted ?? 'open').then((listed) => {
        setFolder(listed);
        setTyped(undefined);
        setError(undefined);
      }, fail);
    },
    [fail, wanted],
  );
  useEffect(() => enter(isAbsolute(suggestion) ? dirname(suggestion) : ''), [enter, suggestion]);

  function pick(path: string): void {
    const picked = wanted
      ? host.pickFile(path, wanted)
      : mode === 'save'
        ? pickSavePath(withSceneSuffix(path))
        : host.pickFolder(path);
    picked.then((granted) => granted && answer(granted), fail);
  }

  function resolve(base: string, text: string): string {
    // Windows copies a path with quotes around it.
    const path = text
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace(/^~(?=\/|$)/, () => folder?.places[0]?.path ?? '~');
    return isAbsolute(path) ? normalize(path) : join(base, path);
  }

  const typedPath = resolve(folder?.path ?? '', typed ?? '');
  // The list follows what is typed. Null if that is no folder.
  const typedFolder = useAnswer(
    useCallback(
      async () => (typed === undefined ? undefined : host.listFolder(typedPath, wanted ?? 'open').catch(() => null)),
      [typed, typedPath, wanted],
    ),
  );
  // The first listing would overwrite what had been typed before it.
  if (!folder && !error) return null;
  const isNewFolder = typed !== undefined && typedFolder === null && !wanted;
  const listed = isNewFolder ? undefined : (typed !== undefined && typedFolder) || folder;
  const isShown = (name: string): boolean => wanted !== undefined || (mode === 'save' && kindOf(name) === 'scene');
  const entries = listed?.entries.filter((entry) => entry.isFolder || isShown(entry.name)) ?? [];
  const isFile =
    mode !== 'folder' && (kindOf(typedPath) || hasExtension(typedPath, WANTED[wanted ?? 'open'].extensions));
  const follow = (): void => (isFile ? pick : enter)(typedPath);
  const cancel = <Dialog.Close className="button">Cancel</Dialog.Close>;
  return (
    <>
      <form className="row" action={follow}>
        <input
          ref={wanted ? focus : undefined}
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
      <nav className="row picker-places" aria-label="Places">
        {folder?.places.map((place) => (
          <button
            key={place.name}
            type="button"
            className="button"
            title={place.path}
            onClick={() => enter(place.path)}
          >
            {place.name}
          </button>
        ))}
      </nav>
      {error && (
        <p className="error" role="alert">
          {error}
        </p>
      )}
      {isNewFolder && <Empty>This folder is new, and will be made.</Empty>}
      {listed && entries.length === 0 && (
        <Empty>No folders{wanted && ` or ${WANTED[wanted].name.toLowerCase().replace(' and ', ' or ')}`} here.</Empty>
      )}
      <VirtualList key={listed?.path} count={entries.length} rowHeight={28}>
        {(index, style) => {
          const { name, path, isFolder } = entries[index];
          const Icon = isFolder ? FolderIcon : ICONS[kindOf(name) ?? 'data'];
          const choose = () => (isFolder ? enter(path) : wanted ? pick(path) : setName(name));
          return (
            <button key={path} type="button" className="list-row" style={style} onClick={choose}>
              <Icon className={isFolder ? undefined : 'accent'} />
              <span className="clip">{name}</span>
            </button>
          );
        }}
      </VirtualList>
      {wanted && (
        <div className="row picker-name">
          <p className="muted spacer clip">Click a file, or type its path: .{WANTED[wanted].extensions.join(' .')}</p>
          <button type="button" className="button primary" disabled={!typed?.trim()} onClick={follow}>
            Open
          </button>
          {cancel}
        </div>
      )}
      {!wanted && (
        <form className="row picker-name" action={() => pick(resolve(typedPath, name))}>
          <input
            ref={focus}
            type="text"
            aria-label="Name"
            placeholder={mode === 'folder' ? 'A new folder’s name, or none for this folder' : undefined}
            spellCheck={false}
            value={name}
            onFocus={({ target }) => target.setSelectionRange(0, name.replace(/\.scene\.json$/i, '').length)}
            onChange={({ target }) => setName(target.value)}
          />
          <button type="submit" className="button primary" disabled={mode === 'save' && !name.trim()}>
            {mode === 'save' ? 'Save' : 'Choose'}
          </button>
          {cancel}
        </form>
      )}
    </>
  );
}
