import { join } from 'node:path';
import { app, BrowserWindow, dialog, Menu, protocol, session } from 'electron';
import { Channel } from '../../preload/host.ts';
import { Grants } from '../services/grants.ts';
import { createHost } from '../services/host.ts';
import { servePage } from '../services/site.ts';
import { askBeforeClosing, nativeDialogs } from './dialogs.ts';
import { connectHost } from './ipc.ts';
import { buildMenu } from './menu.ts';

const SCHEME = 'rayscope';
const PAGE = `${SCHEME}://app/`;

// WebGPU needs a secure context.
protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
]);
// Otherwise a shader that resets the GPU twice blocks WebGPU until the app restarts.
app.disableDomainBlockingFor3DAPIs();
app.on('window-all-closed', () => app.quit());

async function start(): Promise<void> {
  const root = app.getAppPath();
  // Unpackaged, the app's folder comes between the binary and the input.
  const input = process.argv.filter((argument) => !argument.startsWith('-')).at(app.isPackaged ? 1 : 2);

  protocol.handle(SCHEME, (request) => servePage(root, new URL(request.url).pathname.slice(1)));
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, allow) => allow(false));

  const window = new BrowserWindow({
    title: 'Rayscope',
    width: 1280,
    height: 800,
    minWidth: 800,
    minHeight: 520,
    backgroundColor: '#141414',
    webPreferences: {
      preload: join(root, 'out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // A picture keeps refining behind other windows.
      backgroundThrottling: false,
      // On Linux and Windows the checker downloads its dictionaries.
      spellcheck: false,
    },
  });
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  askBeforeClosing(window);

  const grants = new Grants();
  connectHost(createHost({ root, input, grants, dialogs: nativeDialogs(window) }), grants, PAGE);
  Menu.setApplicationMenu(buildMenu((command) => window.webContents.send(Channel.command, command)));
  await window.loadURL(PAGE);
}

app
  .whenReady()
  .then(start)
  .catch((error: Error) => {
    dialog.showErrorBox('Rayscope cannot start', error.message);
    app.exit(1);
  });
