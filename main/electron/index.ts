import { join } from 'node:path';
import { app, dialog, Menu, protocol } from 'electron';
import { Channel } from '../../preload/host.ts';
import { X11 } from '../services/chromium-switches.ts';
import { homeFolder, makePrivateFolder } from '../services/home.ts';
import { createHost, createServices, type Services } from '../services/host.ts';
import { servePage } from '../services/site.ts';
import { askBeforeClosing, nativeDialogs, offerToReload } from './dialogs.ts';
import { applyGpuChoice, listGpus, needsX11 } from './gpu.ts';
import { connectHost } from './ipc.ts';
import { inputArgument, Opener, relaunch } from './launch.ts';
import { buildMenu } from './menu.ts';
import { createWindow } from './window.ts';

const SCHEME = 'rayscope';
const PAGE = `${SCHEME}://app/`;

async function showWindow(services: Services, opener: Opener): Promise<void> {
  const { root, home, grants, log } = services;
  protocol.handle(SCHEME, (request) => servePage(root, new URL(request.url).pathname.slice(1)));
  const window = createWindow(root, home);
  askBeforeClosing(window);
  offerToReload(window, services, PAGE);

  const shell = {
    listGpus,
    async relaunch(path: string | undefined) {
      relaunch(path);
      return true;
    },
    // Linux has no such list.
    recent:
      process.platform === 'linux'
        ? undefined
        : { add: (path: string) => app.addRecentDocument(path), clear: () => app.clearRecentDocuments() },
  };
  connectHost(opener.attach(window, createHost(services, shell, nativeDialogs(window))), grants, PAGE);
  Menu.setApplicationMenu(
    buildMenu((command) => window.isDestroyed() || window.webContents.send(Channel.command, command)),
  );
  app.on('child-process-gone', (_event, { type, reason }) => log.write(`The ${type} process ended: ${reason}`));
  // Loading is also cut short when the window is closed or relaunched early.
  await window.loadURL(PAGE).catch((error: Error) => window.isDestroyed() || Promise.reject(error));
}

/** All up to the `await` happens before Electron is ready, as it must. */
async function start(): Promise<void> {
  const home = homeFolder();
  const input = inputArgument();
  // The single instance is that of this folder.
  makePrivateFolder(join(home, 'electron'));
  app.setPath('userData', join(home, 'electron'));
  if (!app.requestSingleInstanceLock({ input })) return app.exit(0);
  const services = createServices({ root: app.getAppPath(), home, input });
  const { gpu, recovery, log } = services;
  if (needsX11()) return relaunch(input, [X11]);

  log.start(`Electron ${process.versions.electron}`);
  applyGpuChoice(gpu.launch());
  // WebGPU needs a secure context.
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
  const opener = new Opener(services);
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', () => recovery.removeUnusedDrops());
  await app.whenReady();
  await showWindow(services, opener);
}

start().catch((error: Error) => {
  dialog.showErrorBox('Rayscope cannot start', error.message);
  app.exit(1);
});
