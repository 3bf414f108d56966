import type { KeyboardEvent } from 'react';
import type { CommandId } from '../../preload/menus.ts';
import { runCommand } from '../app/commands.ts';
import { useSettings, useStore } from '../app/store.ts';
import { select } from '../authoring/selection.ts';
import { setOpen, useOutliner } from './state.ts';
import { hasChildren, isOpen } from './tree.ts';

const PAGE_ROWS = 10;

const COMMANDS: Record<string, CommandId> = {
  Enter: 'frame-selection',
  F: 'frame-selection',
  F2: 'rename',
  Delete: 'delete',
  Backspace: 'delete',
  H: 'hide',
  'Shift+H': 'isolate',
  'Alt+H': 'show-all',
  K: 'set-key',
  L: 'lock',
  P: 'parent',
  'Shift+P': 'unparent',
};
const BLENDER_COMMANDS: typeof COMMANDS = { X: 'delete', 'Shift+D': 'duplicate', '/': 'isolate' };

/** Where a run of rows that Shift selects begins. */
let anchor: string | undefined;

/** `rows` are those in view, and `index` is among them. */
export function selectRow(rows: readonly number[], index: number, how: 'only' | 'toggle' | 'extend'): void {
  const { keys } = useOutliner.getState().tree;
  const key = keys[rows[index]];
  const { selection } = useStore.getState();
  if (how !== 'extend' || anchor === undefined || !selection.includes(anchor)) {
    anchor = how === 'extend' ? (selection.at(-1) ?? key) : key;
  }
  const from = how === 'extend' ? rows.indexOf(keys.indexOf(anchor)) : -1;
  if (from < 0) select([key], how === 'toggle' ? 'toggle' : 'replace');
  else {
    const run = rows.slice(Math.min(from, index), Math.max(from, index) + 1).map((row) => keys[row]);
    select(from > index ? run.reverse() : run);
  }
}

/** Returns whether the key moved in the tree, as in WAI-ARIA's tree pattern. */
function moveByKey({ key, shiftKey }: KeyboardEvent, rows: readonly number[], current: number): boolean {
  const { tree, opened } = useOutliner.getState();
  const row = rows[current];
  const isExpanded = current >= 0 && hasChildren(tree, row) && isOpen(tree, opened, row);
  if (current >= 0 && hasChildren(tree, row) && key === (isExpanded ? 'ArrowLeft' : 'ArrowRight')) {
    setOpen([tree.keys[row]], !isExpanded);
    return true;
  }
  const next = {
    ArrowDown: current + 1,
    ArrowUp: current - 1,
    PageDown: current + PAGE_ROWS,
    PageUp: current - PAGE_ROWS,
    Home: 0,
    End: rows.length - 1,
    ArrowRight: current + Number(isExpanded),
    ArrowLeft: tree.parents[row] >= 0 ? rows.indexOf(tree.parents[row]) : current,
  }[key];
  if (next === undefined) return false;
  selectRow(rows, Math.max(0, Math.min(rows.length - 1, next)), shiftKey ? 'extend' : 'only');
  return true;
}

export function onTreeKey(event: KeyboardEvent, rows: readonly number[], current: number): void {
  const { key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (event.target !== event.currentTarget) return;
  // On macOS, Option turns a letter into another character.
  const name = altKey ? `Alt+${code.replace('Key', '')}` : key.length > 1 ? key : key.toUpperCase();
  const chord = shiftKey && /^[A-Z]$/.test(name) ? `Shift+${name}` : name;
  const command = COMMANDS[chord] ?? (useSettings.getState().keymap === 'blender' && BLENDER_COMMANDS[chord]);
  if (ctrlKey || metaKey) {
    if (chord !== 'A') return;
    select(rows.map((row) => useOutliner.getState().tree.keys[row]));
  } else if (command) runCommand(command);
  else if (key === 'Escape') select([]);
  else if (!moveByKey(event, rows, current)) return;
  event.preventDefault();
}
