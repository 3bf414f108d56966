import { join } from 'node:path';
import { BrowserWindow, type Rectangle, screen, session } from 'electron';
import { z } from 'zod';
import { JsonFile } from '../services/home.ts';

const SMALLEST = { minWidth: 800, minHeight: 520 };
/** For dragging numbers and flying, and for Copy buttons. */
const PERMISSIONS = ['pointerLock', 'clipboard-sanitized-write'];

const placement = z.object({
  bounds: z
    .object({ x: z.int32(), y: z.int32(), width: z.int32().positive(), height: z.int32().positive() })
    .optional(),
  isMaximized: z.boolean(),
});

/** The screen that it was on may be gone, or smaller. */
function onScreen(bounds: Rectangle): Rectangle {
  const area = screen.getDisplayMatching(bounds).workArea;
  const [width, height] = [Math.min(bounds.width, area.width), Math.min(bounds.height, area.height)];
  const within = (value: number, start: number, room: number): number => Math.min(Math.max(value, start), start + room);
  return {
    x: within(bounds.x, area.x, area.width - width),
    y: within(bounds.y, area.y, area.height - height),
    width,
    height,
  };
}

/** Locked down, and where it was last. */
export function createWindow(root: string, home: string): BrowserWindow {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, permission, allow) => allow(PERMISSIONS.includes(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => PERMISSIONS.includes(permission));
  // On Linux and Windows the checker downloads its dictionaries, whatever a window's preferences say.
  defaultSession.setSpellCheckerEnabled(false);
  if (process.platform !== 'darwin') defaultSession.setSpellCheckerLanguages([]);

  const file = new JsonFile(join(home, 'window.json'), placement, { isMaximized: false });
  const { bounds, isMaximized } = file.read();
  const window = new BrowserWindow({
    title: 'Rayscope',
    ...(bounds ? onScreen(bounds) : { width: 1280, height: 800 }),
    ...SMALLEST,
    icon: join(root, 'out/renderer/icon.png'),
    backgroundColor: '#141414',
    webPreferences: {
      preload: join(root, 'out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // A picture keeps refining behind other windows.
      backgroundThrottling: false,
      spellcheck: false,
    },
  });
  if (isMaximized) window.maximize();
  const remember = (): void => void file.write({ bounds: window.getNormalBounds(), isMaximized: window.isMaximized() });
  window.on('close', remember);
  // A relaunch or a crash closes nothing.
  window.on('blur', remember);
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  return window;
}
