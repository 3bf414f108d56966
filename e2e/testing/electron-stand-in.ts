import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { compileFunction } from 'node:vm';

const ROLES = ['appMenu', 'cut', 'copy', 'paste', 'selectAll', 'windowMenu', 'quit'];

/** Reading a member that is not modelled throws, so new uses of Electron must first be taught to the stand-in. */
function strict(name, members) {
  return new Proxy(members, {
    get(target, key) {
      assert(typeof key === 'symbol' || key === 'then' || key in target, `${name}.${String(key)} is not modelled`);
      return target[key];
    },
  });
}

function assertKeys(name, options, known) {
  for (const key of Object.keys(options)) assert(known.includes(key), `${name} option ${key} is not modelled`);
}

function listenerFor(emitter, events) {
  return (event, listener) => {
    assert(events.includes(event), `the event ${event} is not modelled`);
    emitter.on(event, listener);
  };
}

function checkTemplate(items, accelerators = new Set()) {
  for (const item of items) {
    assertKeys('menu item', item, ['id', 'label', 'role', 'type', 'accelerator', 'click', 'submenu']);
    assert(item.label || item.type === 'separator' || ROLES.includes(item.role), 'a menu item needs a label or role');
    if ('accelerator' in item) {
      assert.match(item.accelerator, /^(CmdOrCtrl\+|Shift\+|Alt\+)*[A-Z0-9]$/);
      assert(!accelerators.has(item.accelerator), `${item.accelerator} is used twice`);
      accelerators.add(item.accelerator);
    }
    checkTemplate(item.submenu ?? [], accelerators);
  }
}

/** The `electron` module of the main process. It enforces Electron's rules of order and records what it is asked. */
export class ElectronStandIn {
  isReady = false;
  schemes = undefined;
  protocols = new Map();
  handlers = new Map();
  dialogAnswers = {};
  /** Emits `load` with the URL, `send` with a message for the page, `quit`, and `error` for an error box. */
  events = new EventEmitter();

  /** Runs the built main bundle, and resolves when it loads its page. */
  async run(root, args = [], platform = process.platform) {
    const file = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).main);
    const electron = this.#module(root);
    const require = (name) => {
      assert(name === 'electron' || !existsSync(join(root, 'node_modules', name)), `${name} is not bundled`);
      return name === 'electron' ? electron : createRequire(file)(name);
    };
    const overrides = { argv: ['electron', '--no-sandbox', root, ...args], platform };
    const mainProcess = new Proxy(process, { get: (target, key) => overrides[key] ?? target[key] });
    const main = compileFunction(readFileSync(file, 'utf8'), ['require', 'process', '__filename', 'exports']);
    main(require, mainProcess, file, {});
    this.isReady = true;
    this.events.emit('ready');
    [this.url] = await EventEmitter.once(this.events, 'load');
  }

  async fetch(url) {
    const response = await this.protocols.get(new URL(url).protocol.slice(0, -1))(new Request(url));
    assert(response instanceof Response, 'a protocol handler must give a Response');
    return response;
  }

  async invoke(channel, args, senderFrame = { url: this.url, parent: null }) {
    assert(this.handlers.has(channel), `No handler registered for '${channel}'`);
    return structuredClone(await this.handlers.get(channel)({ senderFrame }, ...structuredClone(args)));
  }

  menuItem(id) {
    return this.menu.flatMap(({ submenu = [] }) => submenu).find((item) => item.id === id);
  }

  #module(root) {
    const { events } = this;
    const when = (isReady, name, body) => {
      return (...args) => {
        assert.equal(this.isReady, isReady, `${name} must be called ${isReady ? 'after' : 'before'} the app is ready`);
        return body(...args);
      };
    };
    const showDialog = (name, known) =>
      when(true, name, async (window, options) => {
        assert.equal(window, this.window);
        assertKeys(name, options, known);
        for (const { extensions } of options.filters) for (const each of extensions) assert.match(each, /^\w+$/);
        return this.dialogAnswers[name];
      });
    const createWindow = when(true, 'BrowserWindow', (options) => this.#createWindow(options));
    const defaultSession = strict('session', {
      setPermissionRequestHandler: when(true, 'defaultSession', (handler) => {
        this.askPermission = handler;
      }),
    });

    return strict('electron', {
      app: strict('app', {
        isPackaged: false,
        getAppPath: () => root,
        whenReady: () => EventEmitter.once(events, 'ready'),
        on: listenerFor(events, ['window-all-closed']),
        quit: () => events.emit('quit'),
        exit: () => events.emit('quit'),
        disableDomainBlockingFor3DAPIs: when(false, 'disableDomainBlockingFor3DAPIs', () => {}),
      }),
      protocol: strict('protocol', {
        registerSchemesAsPrivileged: when(false, 'registerSchemesAsPrivileged', (schemes) => {
          assert(!this.schemes, 'registerSchemesAsPrivileged can be called only once');
          this.schemes = schemes;
        }),
        handle: when(true, 'protocol.handle', (scheme, handler) => {
          assert(!this.protocols.has(scheme), `${scheme} is already handled`);
          this.protocols.set(scheme, handler);
        }),
      }),
      session: strict('session', { defaultSession }),
      ipcMain: strict('ipcMain', {
        handle: (channel, handler) => {
          assert(!this.handlers.has(channel), `Attempted to register a second handler for '${channel}'`);
          this.handlers.set(channel, handler);
        },
      }),
      dialog: strict('dialog', {
        showOpenDialog: showDialog('showOpenDialog', ['properties', 'filters']),
        showSaveDialog: showDialog('showSaveDialog', ['defaultPath', 'filters']),
        showMessageBoxSync: (window, options) => {
          assert.equal(window, this.window);
          assertKeys('showMessageBoxSync', options, ['type', 'message', 'buttons', 'defaultId', 'cancelId']);
          return options.buttons.indexOf(this.dialogAnswers.showMessageBoxSync);
        },
        showErrorBox: (title, content) => events.emit('error', new Error(`${title}: ${content}`)),
      }),
      Menu: strict('Menu', {
        buildFromTemplate(template) {
          checkTemplate(template);
          return { template };
        },
        setApplicationMenu: ({ template }) => {
          this.menu = template;
        },
      }),
      BrowserWindow: new Proxy(class {}, { construct: (_class, [options]) => createWindow(options) }),
    });
  }

  #createWindow({ webPreferences, ...options }) {
    const { preload, ...preferences } = webPreferences;
    assertKeys('window', options, ['title', 'width', 'height', 'minWidth', 'minHeight', 'backgroundColor']);
    assertKeys('web', preferences, [
      'sandbox',
      'contextIsolation',
      'nodeIntegration',
      'backgroundThrottling',
      'spellcheck',
    ]);
    assert(isAbsolute(preload), 'a preload script needs an absolute path');
    this.preload = readFileSync(preload, 'utf8');
    this.preferences = preferences;
    this.window = strict('window', {
      webContents: strict('webContents', {
        on: listenerFor(this.events, ['will-navigate', 'will-prevent-unload']),
        send: (...message) => this.events.emit('send', structuredClone(message)),
        setWindowOpenHandler: (handler) => {
          this.openWindow = handler;
        },
      }),
      loadURL: async (url) => {
        const scheme = new URL(url).protocol.slice(0, -1);
        const { standard, secure } = this.schemes?.find((each) => each.scheme === scheme)?.privileges ?? {};
        assert(standard && secure, 'without a standard, secure scheme the page has no relative URLs and no WebGPU');
        assert((await this.fetch(url)).ok, `ERR_FAILED loading ${url}`);
        this.events.emit('load', url);
      },
    });
    return this.window;
  }
}

/** Runs in the page. `preload` gets what a sandboxed preload gets: `require`, for the `electron` module alone. */
export function runPreload(preload) {
  const listeners = new EventTarget();
  window.sendToPreload = ([channel, ...args]) => listeners.dispatchEvent(new CustomEvent(channel, { detail: args }));
  const electron = {
    contextBridge: {
      exposeInMainWorld(key, api) {
        if (Object.values(api).some((member) => typeof member !== 'function')) throw new Error('Expose functions only');
        Object.defineProperty(window, key, { value: Object.freeze({ ...api }) });
      },
    },
    ipcRenderer: {
      invoke: (channel, ...args) => window.invokeMain(channel, structuredClone(args)),
      on: (channel, listener) => listeners.addEventListener(channel, ({ detail }) => listener({}, ...detail)),
    },
    webUtils: {
      getPathForFile(file) {
        if (!(file instanceof File)) throw new TypeError('getPathForFile expected to receive a File object');
        return window.droppedPaths?.find((path) => path.endsWith(file.name)) ?? '';
      },
    },
  };
  preload((name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  });
}
