import { type CommandId, MENUS } from '../../preload/menus.ts';
import { fileName } from '../controls/format.ts';
import { desktop, host, saveFile } from '../host/host.ts';
import { frame } from '../viewport/camera-moves.ts';
import { moveCamera } from '../viewport/navigation.ts';
import { engine, openFile } from './engine.ts';
import { changeView, showError, useSettings, useStore } from './store.ts';

const { getState, setState } = useStore;

const COMMANDS: Record<CommandId, () => unknown> = {
  async open() {
    if (!desktop) return setState({ isPicking: true });
    const path = await host.chooseFile();
    if (path) await openFile(path);
  },
  async reload() {
    const { file, view } = getState();
    if (file) await openFile(file.path, view);
  },
  async 'export-png'() {
    const { file } = getState();
    if (!file) return;
    const stem = fileName(file.path).replace(/(\.scene)?\.\w+$/i, '');
    await saveFile(`${stem}.png`, await (await engine).exportPng());
  },
  'frame-all'() {
    const { scene } = getState();
    if (scene) moveCamera((camera, aspect) => frame(camera, scene.bounds, aspect));
  },
  async 'frame-selection'() {
    const { selection, scene } = getState();
    const bounds = selection === undefined ? scene?.bounds : (await (await engine).describe(selection))?.bounds;
    if (bounds) moveCamera((camera, aspect) => frame(camera, bounds, aspect));
  },
  'scene-camera': () => changeView({ camera: undefined }),
  'toggle-pause': () => setState(({ isPaused }) => ({ isPaused: !isPaused })),
  'toggle-theme': () => useSettings.setState(({ theme }) => ({ theme: theme === 'dark' ? 'light' : 'dark' })),
  'workspace-scene': () => setState({ workspace: 'scene' }),
  'workspace-pipeline': () => setState({ workspace: 'pipeline' }),
  'workspace-debug': () => setState({ workspace: 'debug' }),
  'workspace-compare': () => setState({ workspace: 'compare' }),
  'reset-layout'() {
    useSettings.setState(({ layouts }) => ({ layouts: { ...layouts, [getState().workspace]: undefined } }));
    setState(({ layoutResets }) => ({ layoutResets: layoutResets + 1 }));
  },
};

export function runCommand(id: CommandId): void {
  Promise.resolve(COMMANDS[id]()).catch(showError);
}

const isMac = navigator.platform.startsWith('Mac');

export const shortcutLabel = (key: string): string => (isMac ? `⌘${key}` : `Ctrl+${key}`);

/** In the desktop app the native menus own the shortcuts. */
export function listenForCommands(): void {
  if (desktop) desktop.onCommand(runCommand);
  else window.addEventListener('keydown', runShortcut);
}

function runShortcut(event: KeyboardEvent): void {
  if (!(isMac ? event.metaKey : event.ctrlKey) || event.shiftKey || event.altKey) return;
  for (const item of MENUS.flatMap(({ items }) => [...items])) {
    if (!('key' in item) || item.key !== event.key.toUpperCase()) continue;
    event.preventDefault();
    runCommand(item.id);
  }
}
