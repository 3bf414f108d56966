import { create } from 'zustand';
import { openFile } from '../app/engine.ts';
import { showError } from '../app/store.ts';
import { desktop } from '../host/host.ts';
import { autosaveNow } from '../project/autosave.ts';
import { collect, save } from '../project/save.ts';
import { saveLog } from './log.ts';

export const useDeskDialog = create<{ dialog?: 'settings' | 'recent' }>(() => ({}));

export const closeDeskDialog = (): void => useDeskDialog.setState({ dialog: undefined });

export const DESK_COMMANDS = {
  'open-recent': () => useDeskDialog.setState({ dialog: 'recent' }),
  collect,
  settings: () => useDeskDialog.setState({ dialog: 'settings' }),
  'save-log': saveLog,
};

async function saveAndClose(): Promise<void> {
  if (!(await save())) return;
  await autosaveNow();
  window.close();
}

export function listenForRequests(): void {
  desktop?.onRequest((request) => {
    (request === 'save-and-close' ? saveAndClose() : openFile(request.open)).catch(showError);
  });
}
