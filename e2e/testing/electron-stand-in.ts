import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import * as fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { checkTemplate } from './stand-in-menus.ts';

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

const APP_EVENTS = ['window-all-closed', 'will-quit', 'second-instance', 'open-file', 'child-process-gone'];
const WINDOW_OPTIONS = ['title', 'x', 'y', 'width', 'height', 'minWidth', 'minHeight', 'backgroundColor', 'icon'];
const WEB_PREFERENCES = ['sandbox', 'contextIsolation', 'nodeIntegration', 'backgroundThrottling', 'spellcheck'];
const MESSAGE_OPTIONS = ['type', 'message', 'detail', 'buttons', 'defaultId', 'cancelId'];

/** The instance that holds each `userData` folder's lock. */
const locks = new Map();

/** The `electron` module of the main process. It enforces Electron's rules of order and records what it is asked. */
export class ElectronStandIn {
  isReady = false;
  hasEnded = false;
  schemes = undefined;
  protocols = new Map();
  handlers = new Map();
  /** As a command line would spell them. */
  switches = [];
  recentDocuments = [];
  dialogAnswers = {};
  /** Without it, `getGPUInfo` rejects, as it does where the GPU is disabled. */
  gpuInfo = undefined;
  workArea = { x: 0, y: 0, width: 1920, height: 1080 };
  /** Emits Electron's events, `load` with the URL, `send` with a message for the page, `end`, and `error`. */
  events = new EventEmitter();

  /** Runs the built main bundle, and resolves when it loads its page or ends. `early` runs before it is ready. */
  async run(root, { home, args = [root], platform = process.platform, hasGpu = false, env, isPackaged, early } = {}) {
    const file = join(root, JSON.parse(fs.readFileSync(join(root, 'package.json'), 'utf8')).main);
    Object.assign(this, { platform, isPackaged: Boolean(isPackaged) });
    const readdirSync = (path, ...rest) => (path === '/dev' ? (hasGpu ? ['dri'] : []) : fs.readdirSync(path, ...rest));
    const modules = { electron: this.#module(root), 'node:fs': { ...fs, readdirSync } };
    const require = (name) => {
      assert(name in modules || isBuiltin(name), `${name} is not bundled`);
      return modules[name] ?? createRequire(file)(name);
    };
    const overrides = { argv: ['electron', ...args], platform, arch: 'x64', env: { RAYSCOPE_HOME: home, ...env } };
    const mainProcess = new Proxy(process, { get: (target, key) => overrides[key] ?? target[key] });
    const main = compileFunction(fs.readFileSync(file, 'utf8'), ['require', 'process', '__filename', 'exports']);
    const outcome = Promise.race(['load', 'end'].map((event) => EventEmitter.once(this.events, event)));
    main(require, mainProcess, file, {});
    early?.(this);
    this.isReady = true;
    if (!this.hasEnded) this.events.emit('ready');
    await outcome;
    return this;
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

  /** Emits a cancellable event, and returns whether it was cancelled. */
  emit(name, ...args) {
    const event = new Event(name, { cancelable: true });
    this.events.emit(name, event, ...args);
    return event.defaultPrevented;
  }

  /** As the user does. A page with unsaved work objects. */
  closeWindow({ isUnsaved = false } = {}) {
    this.emit('close');
    if (isUnsaved && !this.emit('will-prevent-unload')) return;
    this.isDestroyed = true;
    this.emit('window-all-closed');
  }

  /** The process is gone without a word, as after `app.exit` or a crash. */
  end() {
    this.hasEnded = this.isDestroyed = true;
    if (locks.get(this.userData) === this) locks.delete(this.userData);
    this.events.emit('end');
  }

  menuItem(id, items = this.menu) {
    return items.map((item) => (item.id === id ? item : this.menuItem(id, item.submenu ?? []))).find(Boolean);
  }

  #when(isReady, name, body) {
    return (...args) => {
      assert.equal(this.isReady, isReady, `${name} must be called ${isReady ? 'after' : 'before'} the app is ready`);
      return body(...args);
    };
  }

  #app(root) {
    const onDesktops = (name, body) => (path) => {
      assert(this.platform !== 'linux', `${name} is for macOS and Windows only`);
      body(path);
    };
    return strict('app', {
      isPackaged: this.isPackaged,
      getAppPath: () => root,
      whenReady: async () => this.isReady || EventEmitter.once(this.events, 'ready'),
      on: listenerFor(this.events, APP_EVENTS),
      quit: () => this.emit('will-quit') || this.end(),
      exit: () => this.end(),
      relaunch: (options) => {
        assertKeys('relaunch', options, ['args', 'execPath']);
        assert(
          !this.relaunched && !this.hasEnded,
          'each call of relaunch starts an instance, if it comes before the end',
        );
        assert(options.args.every((each) => typeof each === 'string'));
        this.relaunched = options;
      },
      setPath: this.#when(false, 'setPath', (name, path) => {
        assert(name === 'userData' && isAbsolute(path) && fs.statSync(path).isDirectory(), 'Failed to set path');
        assert(![...locks.values()].includes(this), 'the lock was taken in the old folder');
        this.userData = path;
      }),
      requestSingleInstanceLock: (data) => {
        const first = locks.get(this.userData);
        if (first)
          first.emit('second-instance', ['electron', '--original-process-start-time=1'], '/', structuredClone(data));
        else locks.set(this.userData, this);
        return !first;
      },
      commandLine: strict('commandLine', {
        appendSwitch: this.#when(false, 'appendSwitch', (name, ...value) => {
          assert.match(name, /^[a-z][a-z\d_-]*$/);
          assert(value.every((each) => typeof each === 'string'));
          assert(!name.startsWith('ozone-platform'), 'the platform is chosen before any script runs');
          assert(!this.switches.some((each) => each.startsWith(`--${name}=`)), `a second ${name} replaces the first`);
          this.switches.push([`--${name}`, ...value].join('='));
        }),
      }),
      disableDomainBlockingFor3DAPIs: this.#when(false, 'disableDomainBlockingFor3DAPIs', () => {}),
      getGPUInfo: this.#when(true, 'getGPUInfo', async (type) => {
        assert(['basic', 'complete'].includes(type), "Invalid info type. Use 'basic' or 'complete'");
        return this.gpuInfo ?? Promise.reject(new Error('GPU access not allowed'));
      }),
      addRecentDocument: onDesktops('addRecentDocument', (path) => this.recentDocuments.push(path)),
      clearRecentDocuments: onDesktops('clearRecentDocuments', () => this.recentDocuments.splice(0)),
    });
  }

  #dialog() {
    const modal = (name, known, answer) =>
      this.#when(true, name, (window, options) => {
        assert(window === this.window && !this.isDestroyed);
        assertKeys(name, options, known);
        for (const { extensions } of options.filters ?? []) for (const each of extensions) assert.match(each, /^\w+$/);
        const kinds = options.properties?.filter((each) => ['openFile', 'openDirectory'].includes(each)) ?? [];
        assert(kinds.length < 2, 'on Windows and Linux a dialog cannot choose both files and folders');
        this.lastDialog = options;
        return answer(this.dialogAnswers[name], options);
      });
    const button = (label, { buttons }) => {
      assert(buttons.includes(label), `there is no button ${label}`);
      return buttons.indexOf(label);
    };
    return strict('dialog', {
      showOpenDialog: modal(
        'showOpenDialog',
        ['title', 'defaultPath', 'properties', 'filters'],
        async (result) => result,
      ),
      showSaveDialog: modal('showSaveDialog', ['defaultPath', 'properties', 'filters'], async (result) => result),
      showMessageBox: modal('showMessageBox', MESSAGE_OPTIONS, async (...args) => ({ response: button(...args) })),
      showErrorBox: (title, content) => this.events.emit('error', new Error(`${title}: ${content}`)),
    });
  }

  #module(root) {
    const keep = (name) => this.#when(true, 'defaultSession', (value) => void Object.assign(this, { [name]: value }));
    const createWindow = this.#when(true, 'BrowserWindow', (options) => this.#createWindow(options));
    return strict('electron', {
      app: this.#app(root),
      dialog: this.#dialog(),
      protocol: strict('protocol', {
        registerSchemesAsPrivileged: this.#when(false, 'registerSchemesAsPrivileged', (schemes) => {
          assert(!this.schemes, 'registerSchemesAsPrivileged can be called only once');
          this.schemes = schemes;
        }),
        handle: this.#when(true, 'protocol.handle', (scheme, handler) => {
          assert(!this.protocols.has(scheme), `${scheme} is already handled`);
          this.protocols.set(scheme, handler);
        }),
      }),
      session: strict('session', {
        defaultSession: strict('session', {
          setPermissionRequestHandler: keep('askPermission'),
          setPermissionCheckHandler: keep('checkPermission'),
          setSpellCheckerEnabled: keep('checksSpelling'),
          setSpellCheckerLanguages: keep('dictionaries'),
        }),
      }),
      screen: strict('screen', { getDisplayMatching: this.#when(true, 'screen', () => ({ workArea: this.workArea })) }),
      ipcMain: strict('ipcMain', {
        handle: (channel, handler) => {
          assert(!this.handlers.has(channel), `Attempted to register a second handler for '${channel}'`);
          this.handlers.set(channel, handler);
        },
      }),
      Menu: strict('Menu', {
        buildFromTemplate: (template) => {
          checkTemplate(template, this.platform);
          return { template };
        },
        setApplicationMenu: this.#when(true, 'setApplicationMenu', ({ template }) => {
          this.menu = template;
        }),
      }),
      BrowserWindow: new Proxy(class {}, { construct: (_class, [options]) => createWindow(options) }),
    });
  }

  #createWindow({ webPreferences: { preload, ...preferences }, ...options }) {
    assertKeys('window', options, WINDOW_OPTIONS);
    assertKeys('web', preferences, WEB_PREFERENCES);
    assert(isAbsolute(preload), 'a preload script needs an absolute path');
    assert(fs.readFileSync(options.icon).includes('PNG'), 'an icon must be a PNG file');
    const { x = 0, y = 0, width, height } = options;
    assert([x, y, width, height].every(Number.isInteger), 'a window is placed in whole pixels');
    Object.assign(this, { preload: fs.readFileSync(preload, 'utf8'), preferences, bounds: { x, y, width, height } });
    const whileAlive = (name, members) =>
      new Proxy(strict(name, members), {
        get: (target, key) => {
          assert(!this.isDestroyed || key === 'isDestroyed', 'Object has been destroyed');
          return target[key];
        },
      });
    const set = (state) => () => void Object.assign(this, state);
    this.window = whileAlive('window', {
      on: listenerFor(this.events, ['close', 'blur']),
      isDestroyed: () => Boolean(this.isDestroyed),
      isMaximized: () => Boolean(this.isMaximized),
      isMinimized: () => Boolean(this.isMinimized),
      getNormalBounds: () => this.bounds,
      maximize: set({ isMaximized: true }),
      restore: set({ isMinimized: false }),
      focus: set({ isFocused: true }),
      webContents: whileAlive('webContents', {
        on: listenerFor(this.events, ['will-navigate', 'will-prevent-unload', 'render-process-gone']),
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
        this.url = url;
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
