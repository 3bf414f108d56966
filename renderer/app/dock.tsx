import {
  type AddPanelPositionOptions,
  type DockviewApi,
  DockviewDefaultTab,
  DockviewReact,
  type DockviewTheme,
  type IDockviewHeaderActionsProps,
  type IDockviewPanelHeaderProps,
} from 'dockview-react';
import type { ReactNode } from 'react';
import { Scrubber } from '../debug/scrubber.tsx';
import { GraphTools } from '../graph/tools.tsx';
import { ViewportTools } from '../viewport/tools.tsx';
import { PANELS, type PanelId } from './panels.ts';
import { useSettings, useStore } from './store.ts';
import { panelsOf, WORKSPACES, type Workspace, type WorkspaceId } from './workspaces.ts';
import './dock.css';

const THEME: DockviewTheme = { name: 'rayscope', className: 'dock-theme', gap: 4, dndTabIndicator: 'line' };

/** Holds the place of a panel that a remembered layout has and this version has not, until it is closed. */
const GONE = 'gone';

const COMPONENTS = {
  ...Object.fromEntries(Object.entries(PANELS).map(([id, { component }]) => [id, component])),
  [GONE]: () => null,
};

/** Panels move but do not close, so none can be lost. A double click gives one the whole window, or takes that back. */
function Tab(props: IDockviewPanelHeaderProps): ReactNode {
  const { api } = props;
  const toggle = (): void => (api.isMaximized() ? api.exitMaximized() : api.maximize());
  return <DockviewDefaultTab {...props} hideClose onDoubleClick={toggle} />;
}

let shown: { api: DockviewApi; workspace: WorkspaceId } | undefined;

function showWantedPanel(): void {
  const { wantedPanel, workspace } = useStore.getState();
  if (!wantedPanel || shown?.workspace !== workspace) return;
  const panel = shown.api.getPanel(wantedPanel);
  const homes: WorkspaceId[] = ['pipeline', 'scene', 'debug', 'compare'];
  const home = panel ? undefined : homes.find((id) => panelsOf(id).includes(wantedPanel));
  useStore.setState(home ? { workspace: home } : { wantedPanel: undefined });
  if (panel && !panel.group.api.isMaximized()) shown.api.exitMaximizedGroup();
  panel?.api.setActive();
}

useStore.subscribe(showWantedPanel);

/** Progress and errors are shown over the picture, which may be behind another tab. */
function revealNotices(): void {
  const viewport = shown?.api.getPanel('viewport')?.api;
  if (viewport && !viewport.isVisible) viewport.setActive();
}

useStore.subscribe(({ errors, loading }, before) => {
  if ((errors !== before.errors && errors.length > 0) || (loading && !before.loading)) revealNotices();
});

export function Dock(): ReactNode {
  const workspace = useStore((state) => state.workspace);
  const layoutResets = useStore((state) => state.layoutResets);
  return (
    <main className="dock">
      <DockviewReact
        key={`${workspace} ${layoutResets}`}
        theme={THEME}
        components={COMPONENTS}
        defaultTabComponent={Tab}
        rightHeaderActionsComponent={HeaderTools}
        disableFloatingGroups
        onReady={({ api }) => restore(api, workspace)}
      />
      {workspace === 'debug' && <Scrubber />}
    </main>
  );
}

function HeaderTools({ activePanel, api, containerApi }: IDockviewHeaderActionsProps): ReactNode {
  // In Compare the graph is there to be read, and its tools would hide the tabs beside it.
  if (activePanel?.id === 'graph' && !containerApi.getPanel('verdict'))
    return <GraphTools api={api} dock={containerApi} />;
  if (activePanel?.id === 'pictures') return <ViewportTools showsVariant={false} />;
  return activePanel?.id === 'viewport' && <ViewportTools />;
}

function restore(api: DockviewApi, id: WorkspaceId): void {
  if (!restoreSaved(api, id)) arrange(api, WORKSPACES[id]);
  api.onDidLayoutChange(() => useSettings.setState(({ layouts }) => ({ layouts: { ...layouts, [id]: api.toJSON() } })));
  shown = { api, workspace: id };
  if (!useStore.getState().file) revealNotices();
  showWantedPanel();
}

/** The default group of each panel, as its tabs. */
function groupsOf({ left, centre, right }: Workspace): PanelId[][] {
  return [
    ...[left, centre, right].flatMap(({ upper, lower }) => [upper, lower?.tabs ?? []]),
    centre.beside?.tabs ?? [],
  ];
}

/**
 * A layout may be of a version with other panels. Those that are gone are closed, and a new one joins its default
 * neighbour. Returns false, with the dock empty, if there is no layout, or no place in it for a panel.
 */
function restoreSaved(api: DockviewApi, id: WorkspaceId): boolean {
  const saved = useSettings.getState().layouts[id];
  try {
    if (!saved) return false;
    const isWanted = (panel: string): panel is PanelId => panelsOf(id).includes(panel as PanelId);
    const panels = Object.keys(saved.panels).map((panel) => [
      panel,
      isWanted(panel)
        ? { id: panel, contentComponent: panel, title: PANELS[panel].title }
        : { id: panel, contentComponent: GONE },
    ]);
    api.fromJSON({ ...saved, panels: Object.fromEntries(panels) });
    for (const tabs of groupsOf(WORKSPACES[id])) {
      for (const panel of tabs.filter((each) => !api.getPanel(each))) {
        const referencePanel = tabs.find((each) => api.getPanel(each));
        if (!referencePanel) throw new Error(`No place for ${panel}`);
        api.addPanel({
          id: panel,
          component: panel,
          title: PANELS[panel].title,
          position: { referencePanel },
          inactive: true,
        });
      }
    }
    for (const panel of api.panels.filter((each) => !isWanted(each.id))) api.removePanel(panel);
    return true;
  } catch {
    api.clear();
    return false;
  }
}

function arrange(api: DockviewApi, { left, centre, right }: Workspace): void {
  function addGroup([first, ...behind]: PanelId[], position?: AddPanelPositionOptions) {
    const add = (id: PanelId, position?: AddPanelPositionOptions, inactive = false) =>
      api.addPanel({ id, component: id, title: PANELS[id].title, position, inactive });
    const { group } = add(first, position);
    for (const id of behind) add(id, { referencePanel: first }, true);
    return group.api;
  }
  const middle = addGroup(centre.upper);
  const sides = [addGroup(left.upper, { direction: 'left' }), addGroup(right.upper, { direction: 'right' })];
  for (const { upper, lower } of [left, centre, right]) {
    if (!lower) continue;
    const group = addGroup(lower.tabs, { referencePanel: upper[0], direction: 'below' });
    group.setSize({ height: Math.round(api.height * lower.share) });
  }
  // In a large window the sides grow, but less than the picture does.
  const scale = Math.min(api.width / 1280, (api.width / 1280) ** 0.7);
  for (const [i, { width }] of [left, right].entries()) sides[i].setSize({ width: Math.round(width * scale) });
  if (centre.beside) {
    const width = Math.round(middle.width * centre.beside.share);
    addGroup(centre.beside.tabs, { referencePanel: centre.upper[0], direction: 'right' }).setSize({ width });
  }
  middle.setActive();
}
