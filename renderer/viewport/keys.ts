import type { CommandId } from '../../preload/menus.ts';
import { runCommand } from '../app/commands.ts';
import { useSettings, useStore } from '../app/store.ts';
import { select } from '../authoring/selection.ts';
import { chooseTool, viewCommand } from './commands.ts';
import { startFlight } from './flight.ts';
import type { Operation } from './gizmo/pull.ts';
import { startTransform } from './gizmo/transforming.ts';
import { useViewport } from './state.ts';

type Keymap = ReturnType<typeof useSettings.getState>['keymap'];
/** By chords such as `Ctrl+Shift+D`. Letters go by the keyboard's layout, and other keys by their place. */
type Bindings = Record<string, CommandId | (() => void)>;

const pull = (operation: Operation) => (): void => startTransform({ operation, axes: [] });

/** Puts away a tool that is for one job, before it clears the selection. */
function backOut(): void {
  const { tool } = useViewport.getState();
  if (tool === 'focus' || tool === 'explain' || tool === 'environment') chooseTool('move');
  else select([]);
}

const VIEWS: Bindings = {
  C: viewCommand('scene-camera'),
  Space: 'toggle-pause',
  NumpadDecimal: viewCommand('frame-selection'),
  Home: viewCommand('frame-all'),
  Numpad0: viewCommand('scene-camera'),
  Numpad1: viewCommand('view-front'),
  Numpad3: viewCommand('view-right'),
  Numpad7: viewCommand('view-top'),
  Numpad5: viewCommand('toggle-orthographic'),
  'Ctrl+Alt+Numpad0': viewCommand('camera-to-view'),
  'Shift+Backquote': () => startFlight(),
  F: viewCommand('frame-selection'),
};
const EDITS: Bindings = {
  Escape: backOut,
  Delete: 'delete',
  Backspace: 'delete',
  F2: 'rename',
  H: 'hide',
  'Shift+H': 'isolate',
  'Alt+H': 'show-all',
  'Ctrl+A': 'select-all',
  K: 'set-key',
  L: 'lock',
  P: 'parent',
  'Shift+P': 'unparent',
};

/** Edits are for the Scene workspace alone. */
const KEYMAPS: Record<Keymap, { views: Bindings; edits: Bindings }> = {
  default: {
    views: { ...VIEWS, A: viewCommand('frame-all') },
    edits: {
      ...EDITS,
      Q: () => chooseTool('select'),
      W: () => chooseTool('move'),
      E: () => chooseTool('rotate'),
      R: () => chooseTool('scale'),
    },
  },
  blender: {
    // The row of digits stands in for a numpad.
    views: {
      ...VIEWS,
      ...Object.fromEntries([0, 1, 3, 5, 7].map((digit) => [`Digit${digit}`, VIEWS[`Numpad${digit}`]])),
    },
    edits: {
      ...EDITS,
      W: () => chooseTool('select'),
      G: pull('move'),
      R: pull('rotate'),
      S: pull('scale'),
      A: 'select-all',
      'Alt+A': () => select([]),
      'Shift+D': 'duplicate',
      X: 'delete',
      Slash: 'isolate',
    },
  },
};

function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Alt on a Mac, and a layout without Latin letters, leave only the key's place to go by.
  const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : key === '/' ? 'Slash' : code.replace(/^Key/, '');
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && key !== '/' && 'Shift'];
  return [...held.filter(Boolean), name].join('+');
}

/** Returns whether the key is bound. */
export function runKey(event: KeyboardEvent): boolean {
  const { views, edits } = KEYMAPS[useSettings.getState().keymap];
  const chord = chordOf(event);
  const action = (useStore.getState().workspace === 'scene' && edits[chord]) || views[chord];
  if (!action) return false;
  if (event.repeat) return true;
  if (typeof action === 'string') runCommand(action);
  else action();
  return true;
}
