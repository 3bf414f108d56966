import { extname } from 'node:path';
import { type BrowserWindow, dialog } from 'electron';
import { OPENABLE_EXTENSIONS } from '../../preload/host.ts';
import type { Dialogs } from '../services/host.ts';

export function nativeDialogs(window: BrowserWindow): Dialogs {
  return {
    async chooseToOpen() {
      // A filter matches only what follows the last dot.
      const extensions = OPENABLE_EXTENSIONS.map((extension) => extension.replace(/.*\./, ''));
      const { filePaths } = await dialog.showOpenDialog(window, {
        properties: ['openFile'],
        filters: [{ name: 'Scenes and models', extensions }],
      });
      return filePaths[0];
    },

    async chooseToSave(suggestedName) {
      const extension = extname(suggestedName).slice(1);
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: suggestedName,
        filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
      });
      return canceled ? undefined : filePath;
    },
  };
}

/** The page holds the window open while it has unsaved work, and Electron would then just ignore the close. */
export function askBeforeClosing(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'The scene has unsaved changes.',
      buttons: ['Keep Editing', 'Close Without Saving'],
      defaultId: 0,
      cancelId: 0,
    });
    if (choice === 1) event.preventDefault();
  });
}
