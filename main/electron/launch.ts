import { resolve } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import { z } from 'zod';
import { Channel, type Host, type Request } from '../../preload/host.ts';
import type { Services } from '../services/host.ts';

const isSwitch = (argument: string): boolean => argument.startsWith('-');

/** Unpackaged, the app's folder comes between the binary and the input. */
export function inputArgument(): string | undefined {
  const input = process.argv.filter((argument) => !isSwitch(argument)).at(app.isPackaged ? 1 : 2);
  return input && resolve(input);
}

/** Ends at once, asking nothing. The switches of a GPU choice are not in `argv`, so they do not come along. */
export function relaunch(input: string | undefined, more: string[] = []): void {
  const folder = app.isPackaged ? [] : [app.getAppPath()];
  const args = [...process.argv.slice(1).filter(isSwitch), ...more, ...folder, ...(input ? [resolve(input)] : [])];
  // The binary inside an AppImage is unmounted when it ends.
  const image = app.isPackaged ? process.env.APPIMAGE : undefined;
  app.relaunch({ args, ...(image && { execPath: image }) });
  app.exit(0);
}

const secondInstance = z.object({ input: z.string().optional() }).catch({});

/** Takes files from the system, which may come before there is a page to hear of them. */
export class Opener {
  readonly #services: Services;
  #window?: BrowserWindow;
  #hasPageAsked = false;

  constructor(services: Services) {
    this.#services = services;
    app.on('open-file', (event, path) => {
      event.preventDefault();
      this.#open(path);
    });
    // Chromium reorders the second instance's arguments, so that sends its input as data.
    app.on('second-instance', (_event, _argv, _folder, data) => this.#open(secondInstance.parse(data).input));
  }

  /** Returns the host for the window's page. Until that asks for its first file, a file becomes that one. */
  attach(window: BrowserWindow, host: Host): Host {
    this.#window = window;
    const firstFile = (): Promise<string> => {
      this.#hasPageAsked = true;
      return host.firstFile();
    };
    return { ...host, firstFile };
  }

  #open(path: string | undefined): void {
    if (path && !this.#hasPageAsked) this.#services.input = path;
    const window = this.#window;
    if (!window || window.isDestroyed()) return;
    if (path && this.#hasPageAsked) {
      window.webContents.send(Channel.request, { open: this.#services.grants.open(path) } satisfies Request);
    }
    if (window.isMinimized()) window.restore();
    window.focus();
  }
}
