import { variantNames } from '../../engine/scene/document/variants.ts';
import { LIGHT_RIGS, MATERIAL_PRESETS } from '../../engine/scene/presets/index.ts';
import type { Example } from '../../preload/host.ts';
import { MENUS } from '../../preload/menus.ts';
import { runCommand, shortcutOf } from '../app/commands.ts';
import { PANELS, type PanelId } from '../app/panels.ts';
import { changeView, showPanel, useStore } from '../app/store.ts';
import { giveMaterial, lightWith } from '../authoring/commands.ts';
import { MOVES, takeStep } from '../debug/stepping.ts';
import { openExample, tryPipeline } from '../examples/actions.ts';
import { filesOfVariant } from '../project/index.ts';

export interface Entry {
  group: string;
  label: string;
  shortcut?: string;
  run(): unknown;
}

function showFile(file: string): void {
  useStore.setState({ source: { file } });
  showPanel('source');
}

export function listEntries(examples: readonly Example[]): Entry[] {
  const { project, view, workspace } = useStore.getState();
  const commands = MENUS.flatMap(({ label: group, items }) =>
    items.map((item) => ({
      group,
      label: item.label,
      shortcut: shortcutOf(item),
      run: () => runCommand(item.id),
    })),
  );
  const variants = project ? variantNames(project.document) : [];
  const files = project ? filesOfVariant(project, view.variant) : [];
  return [
    ...commands,
    ...MATERIAL_PRESETS.map((preset) => ({
      group: 'Material preset',
      label: preset.name,
      run: () => giveMaterial(preset),
    })),
    ...LIGHT_RIGS.map((rig) => ({ group: 'Light rig', label: rig.name, run: () => lightWith(rig) })),
    ...(workspace === 'debug' ? MOVES : []).map((move) => ({ group: 'Debug', ...move, run: () => takeStep(move) })),
    ...variants.map((variant) => ({ group: 'Switch to variant', label: variant, run: () => changeView({ variant }) })),
    ...Object.entries(PANELS).map(([id, { title }]) => ({
      group: 'Panel',
      label: title,
      run: () => showPanel(id as PanelId),
    })),
    ...files.map((file) => ({ group: 'Shader', label: file, run: () => showFile(file) })),
    ...examples.map((example) => ({ group: 'Open example', label: example.title, run: () => openExample(example) })),
    ...examples.map((example) => ({ group: 'Try pipeline', label: example.title, run: () => tryPipeline(example) })),
  ];
}

/** Every word of the query is somewhere in the entry, in any order. */
export function matches({ group, label }: Entry, query: string): boolean {
  const text = `${group}: ${label}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
