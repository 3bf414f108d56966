import { create } from 'zustand';
import { openFile } from '../app/engine.ts';
import { showError } from '../app/store.ts';
import { desktop } from '../host/host.ts';
import { collect, prepareToLeave } from '../project/save.ts';
import { saveLog } from './log.ts';

export const useDeskDialog = create<{ dialog?: 'settings' | 'recent' }>(() => ({}));

export const closeDeskDialog = (): void => useDeskDialog.setState({ dialog: undefined });

export const DESK_COMMANDS = {
  'open-recent': () => useDeskDialog.setState({ dialog: 'recent' }),
  collect,
  settings: () => useDeskDialog.setState({ dialog: 'settings' }),
  'save-log': saveLog,
};

let isAsking = false;

async function close(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  if (
    await prepareToLeave().finally(() => {
      isAsking = false;
    })
  )
    window.close();
}

export function listenForRequests(): void {
  desktop?.onRequest((request) => {
    (request === 'close' ? close() : openFile(request.open)).catch(showError);
  });
}
