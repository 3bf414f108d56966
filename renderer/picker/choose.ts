import { create } from 'zustand';
import { desktop, host } from '../host/host.ts';

export interface PickerRequest {
  mode: 'open' | 'save';
  /** A name or a whole path. */
  suggestion: string;
  answer(path?: string): void;
}

export const usePicker = create<{ request?: PickerRequest }>(() => ({}));

/** Asks in a native dialog, or in a browser with the picker. The host has granted the path that it resolves to. */
export function choosePath(mode: PickerRequest['mode'], suggestion = ''): Promise<string | undefined> {
  if (desktop) return mode === 'open' ? host.chooseFile() : host.chooseSavePath(suggestion);
  usePicker.getState().request?.answer();
  return new Promise((resolve) => {
    function answer(path?: string): void {
      usePicker.setState({ request: undefined });
      resolve(path);
    }
    usePicker.setState({ request: { mode, suggestion, answer } });
  });
}
