import { lookUp } from '../../engine/scene/records.ts';
import { type CommandId, MENUS } from '../../preload/menus.ts';
import { stemOf } from '../controls/format.ts';
import { desktop, host, saveFile } from '../host/host.ts';
import { choosePath } from '../picker/choose.ts';
import { redo, save, saveAs, undo } from '../project/index.ts';
import { deleteVariant } from '../variants/actions.ts';
import { askToFork, askToRename } from '../variants/prompts.ts';
import { frame } from '../viewport/camera-moves.ts';
import { moveCamera } from '../viewport/navigation.ts';
import { engine, openFile } from './engine.ts';
import { changeView, showError, useSettings, useStore } from './store.ts';

const { getState, setState } = useStore;

/** A name being typed has an undo of its own. A number field's typing is an edit of the scene already. */
const isInTextField = (): boolean =>
  (document.activeElement?.shadowRoot ?? document).activeElement?.matches(
    'input:is([type=text], [type=search], :not([type])):not([inputmode])',
  ) ?? false;

const COMMANDS: Record<CommandId, () => unknown> = {
  new: async () => (await openFile(await host.newScene())) && setState({ workspace: 'pipeline' }),
  async open() {
    const path = await choosePath('open');
    if (path) await openFile(path);
  },
  save,
  'save-as': saveAs,
  async reload() {
    const { file, view, saved } = getState();
    const isOnDisk = view.variant !== undefined && lookUp(saved?.document.variants, view.variant);
    if (file) await openFile(file.path, isOnDisk ? view : { ...view, variant: undefined });
  },
  undo: () => (isInTextField() ? document.execCommand('undo') : undo()),
  redo: () => (isInTextField() ? document.execCommand('redo') : redo()),
  'fork-variant': askToFork,
  'rename-variant': askToRename,
  'delete-variant': deleteVariant,
  'diff-variants': () => setState({ dialog: 'differences' }),
  palette: () => setState({ dialog: 'palette' }),
  pin: () => setState({ dialog: 'pin' }),
  async 'export-png'() {
    const { file } = getState();
    if (!file) return;
    await saveFile(`${stemOf(file.path)}.png`, await (await engine).exportPng());
  },
  'frame-all'() {
    const { scene } = getState();
    if (scene) moveCamera((camera, aspect) => frame(camera, scene.bounds, aspect));
  },
  async 'frame-selection'() {
    const { scene } = getState();
    const selection = getState().selection.at(-1);
    const bounds = selection === undefined ? scene?.bounds : (await (await engine).describe(selection))?.bounds;
    if (bounds) moveCamera((camera, aspect) => frame(camera, bounds, aspect));
  },
  'scene-camera': () => getState().view.pin || changeView({ camera: undefined }),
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
  new Promise((resolve) => resolve(COMMANDS[id]())).catch(showError);
}

const isMac = navigator.platform.startsWith('Mac');

export const shortcutLabel = (key: string): string => (isMac ? `⌘${key}`.replace('⌘Shift+', '⇧⌘') : `Ctrl+${key}`);

/** In the desktop app the native menus own their shortcuts. */
const SHORTCUTS = new Map<string, CommandId>([
  ['Y', 'redo'],
  ['Shift+P', 'palette'],
  ...(desktop ? [] : MENUS).flatMap(({ items }) =>
    items.flatMap((item): [string, CommandId][] => ('key' in item ? [[item.key, item.id]] : [])),
  ),
]);

export function listenForCommands(): void {
  desktop?.onCommand(runCommand);
  window.addEventListener('keydown', runShortcut, { capture: true });
}

function runShortcut(event: KeyboardEvent): void {
  if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey) return;
  const id = SHORTCUTS.get(`${event.shiftKey ? 'Shift+' : ''}${event.key.toUpperCase()}`);
  if (!id) return;
  event.preventDefault();
  event.stopPropagation();
  runCommand(id);
}
