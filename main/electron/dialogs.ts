import { extname } from 'node:path';
import { app, type BrowserWindow, dialog } from 'electron';
import { Channel, type Request, WANTED } from '../../preload/host.ts';
import type { Dialogs } from '../services/choices.ts';
import type { Services } from '../services/host.ts';

export function nativeDialogs(window: BrowserWindow): Dialogs {
  return {
    async chooseToOpen(wanted, defaultPath) {
      const { title, name, extensions } = WANTED[wanted];
      // A filter matches only what follows the last dot, and on Linux only in its own letter case.
      const last = extensions.map((extension) => extension.replace(/.*\./, ''));
      const cased = process.platform === 'linux' ? [...last, ...last.map((each) => each.toUpperCase())] : last;
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        defaultPath,
        properties: ['openFile'],
        filters: [{ name, extensions: cased }],
      });
      return filePaths[0];
    },

    async chooseToSave(suggestedName) {
      const extension = extname(suggestedName).slice(1);
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: suggestedName,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
        filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
      });
      return canceled ? undefined : filePath;
    },

    async chooseFolder(defaultPath) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath,
        properties: ['openDirectory', 'createDirectory'],
      });
      return filePaths[0];
    },
  };
}

/** The page holds the window open while it has unsaved work, and Electron would then just ignore the close. */
export function askBeforeClosing(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', () => {
    window.webContents.send(Channel.request, 'close' satisfies Request);
    if (window.isMinimized()) window.restore();
    window.focus();
  });
}

/** A crashed page leaves a blank window. The new one opens the start scene, as the last one may be the cause. */
export function offerToReload(window: BrowserWindow, services: Services, page: string): void {
  window.webContents.on('render-process-gone', async (_event, { reason }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    services.log.write(`The page ended: ${reason}`);
    services.input = undefined;
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: reason === 'oom' ? 'Rayscope ran out of memory.' : 'Rayscope’s window stopped working.',
      detail: 'Unsaved work is offered when it starts again.',
      buttons: ['Start Again', 'Quit'],
      defaultId: 0,
      cancelId: 1,
    });
    if (response === 0) void window.loadURL(page);
    else app.exit(1);
  });
}
