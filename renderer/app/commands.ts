import { lookUp } from '../../engine/scene/records.ts';
import { type CommandId, MENUS, type MenuItem } from '../../preload/menus.ts';
import { AUTHORING_COMMANDS } from '../authoring/commands.ts';
import { stemOf } from '../controls/format.ts';
import { desktop, host, saveFile } from '../host/host.ts';
import { choosePath } from '../picker/choose.ts';
import { redo, save, saveAs, undo } from '../project/index.ts';
import { RENDER_COMMANDS } from '../render/commands.ts';
import { WAITING_FOR_VIEWPORT, whileWaiting } from '../render/waiting.tsx';
import { DESK_COMMANDS } from '../settings/commands.ts';
import { TIMELINE_COMMANDS } from '../timeline/animating.ts';
import { deleteVariant } from '../variants/actions.ts';
import { askToFork, askToRename } from '../variants/prompts.ts';
import { VIEW_COMMANDS } from '../viewport/commands.ts';
import { engine, openFile } from './engine.ts';
import { attempt, useSettings, useStore } from './store.ts';

const { getState, setState } = useStore;

/** A name being typed has an undo of its own. A number field's typing is an edit of the scene already. */
const isInTextField = (): boolean =>
  (document.activeElement?.shadowRoot ?? document).activeElement?.matches(
    'input:is([type=text], [type=search], :not([type])):not([inputmode])',
  ) ?? false;

/** A function, as the modules that bring commands also run them, and may not have loaded yet. */
const commands = (): Record<CommandId, () => unknown> => ({
  ...DESK_COMMANDS,
  ...RENDER_COMMANDS,
  ...AUTHORING_COMMANDS,
  ...TIMELINE_COMMANDS,
  ...VIEW_COMMANDS,
  new: async () => (await openFile(await host.newScene('studio'))) && setState({ workspace: 'scene' }),
  'new-pipeline': async () => (await openFile(await host.newScene())) && setState({ workspace: 'pipeline' }),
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
    await saveFile(`${stemOf(file.path)}.png`, await whileWaiting(WAITING_FOR_VIEWPORT, (await engine).exportPng()));
  },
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
});

export function runCommand(id: CommandId): void {
  attempt(commands()[id]);
}

const isMac = navigator.platform.startsWith('Mac');

export const shortcutLabel = (key: string): string => (isMac ? `⌘${key}`.replace('⌘Shift+', '⇧⌘') : `Ctrl+${key}`);

export function shortcutOf(item: MenuItem): string | undefined {
  if ('key' in item) return shortcutLabel(item.key);
  return 'hint' in item ? item.hint.replace(/^Ctrl\+(.*)/, (_, key) => shortcutLabel(key)) : undefined;
}

/** A native menu gets only the keys that the page leaves alone, so in the desktop app too none runs twice. */
const SHORTCUTS = new Map<string, CommandId>([
  ['Y', 'redo'],
  ['Shift+P', 'palette'],
  ...MENUS.flatMap(({ items }) =>
    items.flatMap((item): [string, CommandId][] => ('key' in item ? [[item.key, item.id]] : [])),
  ),
]);

export function listenForCommands(): void {
  desktop?.onCommand(runCommand);
  window.addEventListener('keydown', runShortcut, { capture: true });
  window.addEventListener('keydown', runObjectShortcut);
  for (const id of ['cut', 'copy', 'paste'] as const) {
    window.addEventListener(id, (event) => isMeantForObjects(event) && runCommand(id));
  }
}

const OBJECT_SHORTCUTS = new Map<string, CommandId>([
  ['d', 'duplicate'],
  ['g', 'group'],
]);

function isMeantForObjects(event: Event): boolean {
  const [target] = event.composedPath();
  const isOnText =
    (target instanceof Element &&
      target.closest('input[type=text], input:not([type]), [contenteditable], [role=dialog]')) ||
    getSelection()?.isCollapsed === false;
  return getState().workspace === 'scene' && !event.defaultPrevented && !isOnText;
}

function runObjectShortcut(event: KeyboardEvent): void {
  const id = (isMac ? event.metaKey : event.ctrlKey) && !event.altKey && OBJECT_SHORTCUTS.get(event.key);
  if (!id || !isMeantForObjects(event)) return;
  event.preventDefault();
  runCommand(id);
}

function runShortcut(event: KeyboardEvent): void {
  if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey) return;
  const id = SHORTCUTS.get(`${event.shiftKey ? 'Shift+' : ''}${event.key.toUpperCase()}`);
  if (!id) return;
  event.preventDefault();
  event.stopPropagation();
  runCommand(id);
}
