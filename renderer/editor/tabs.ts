import { create } from 'zustand';
import { isShipped } from '../../engine/scene/shader-files.ts';
import { type State, showPanel, useStore } from '../app/store.ts';
import { fileName } from '../controls/format.ts';
import { useVariantFiles } from '../files/variant-files.ts';

export type Place = NonNullable<State['source']>;

/** A tab keeps its id, and so its cursor, when its file is copied or renamed. */
export interface Tab {
  id: number;
  file: string;
}

interface Tabs {
  tabs: readonly Tab[];
  activeId?: number;
  /** What the editor has yet to show in the active tab. */
  wanted?: Place & { takesFocus?: boolean };
}

export const useTabs = create<Tabs>(() => ({ tabs: [] }));

let lastId = 0;

export const activeFile = ({ tabs, activeId }: Tabs = useTabs.getState()): string | undefined =>
  tabs.find(({ id }) => id === activeId)?.file;

function show(wanted: NonNullable<Tabs['wanted']>): void {
  const { tabs } = useTabs.getState();
  const tab = tabs.find(({ file }) => file === wanted.file) ?? { id: ++lastId, file: wanted.file };
  useTabs.setState({ tabs: tabs.includes(tab) ? tabs : [...tabs, tab], activeId: tab.id, wanted });
}

/** Shows a place and gives the editor the keyboard. Setting `source` in the store shows it and leaves the focus be. */
export function openSource(place: Place): void {
  showPanel('source');
  show({ ...place, takesFocus: true });
}

/** The editor is never empty: the first stage file stands in. */
function keepOnly(tabs: readonly Tab[]): void {
  const { tabs: before, activeId } = useTabs.getState();
  const [first] = useVariantFiles.getState().all;
  const kept = tabs.length > 0 || !first ? tabs : [{ id: ++lastId, file: first }];
  const position = before.findIndex(({ id }) => id === activeId);
  const active = kept.find(({ id }) => id === activeId) ?? kept[position] ?? kept.at(-1);
  useTabs.setState({ tabs: kept, activeId: active?.id });
}

export function closeTab(id: number): void {
  keepOnly(useTabs.getState().tabs.filter((tab) => tab.id !== id));
}

// When a file gives way to another, as on copying, renaming, undoing those or changing variant, its tab follows.
useVariantFiles.subscribe(({ all }, before) => {
  const { tabs } = useTabs.getState();
  const gone = before.all.filter((file) => !all.includes(file));
  const fresh = all.filter((file) => !before.all.includes(file) && !tabs.some((tab) => tab.file === file));
  const sources = useStore.getState().project?.sources ?? {};
  keepOnly(
    tabs.flatMap((tab) => {
      if (!gone.includes(tab.file)) return isShipped(tab.file) || tab.file in sources ? tab : [];
      const namesake = fresh.findIndex((file) => fileName(file) === fileName(tab.file));
      const [file] = namesake >= 0 ? fresh.splice(namesake, 1) : gone.length === 1 && fresh.length === 1 ? fresh : [];
      return file ? { ...tab, file } : [];
    }),
  );
});

useStore.subscribe(({ file, source }, before) => {
  if (file?.serial !== before.file?.serial) keepOnly([]);
  if (source && source !== before.source) show(source);
});
