import { create } from 'zustand';
import type { Wanted } from '../../preload/host.ts';
import { desktop, host } from '../host/host.ts';

export interface PickerRequest {
  /** A file to read, a place for a scene, or a folder for pictures. */
  mode: Wanted | 'save' | 'folder';
  /** A name or a whole path. */
  suggestion: string;
  answer(path?: string): void;
}

export const usePicker = create<{ request?: PickerRequest }>(() => ({}));

/** Asks in a native dialog, or in a browser with the picker. The host has granted the path that it resolves to. */
export function choosePath(mode: PickerRequest['mode'], suggestion = ''): Promise<string | undefined> {
  if (desktop) {
    if (mode === 'save') return host.chooseSavePath(suggestion);
    return mode === 'folder' ? host.chooseFolder() : host.chooseFile(mode);
  }
  usePicker.getState().request?.answer();
  return new Promise((resolve) => {
    function answer(path?: string): void {
      usePicker.setState({ request: undefined });
      resolve(path);
    }
    usePicker.setState({ request: { mode, suggestion, answer } });
  });
}

export const chooseAsset = (kind: Exclude<Wanted, 'open'>): Promise<string | undefined> => choosePath(kind);

/** For `host.writeOutput`. */
export const chooseFolder = (): Promise<string | undefined> => choosePath('folder');
