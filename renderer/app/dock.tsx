import {
  type AddPanelPositionOptions,
  type DockviewApi,
  DockviewDefaultTab,
  DockviewReact,
  type DockviewTheme,
  type IDockviewPanelHeaderProps,
} from 'dockview-react';
import type { ReactNode } from 'react';
import { ViewportTools } from '../viewport/tools.tsx';
import { PANELS, type PanelId } from './panels.ts';
import { useSettings, useStore } from './store.ts';
import { WORKSPACES, type Workspace, type WorkspaceId } from './workspaces.ts';
import './dock.css';

const THEME: DockviewTheme = { name: 'rayscope', className: 'dock-theme', gap: 4, dndTabIndicator: 'line' };

const COMPONENTS = Object.fromEntries(Object.entries(PANELS).map(([id, { component }]) => [id, component]));

/** Panels move but do not close, so none can be lost. */
function Tab(props: IDockviewPanelHeaderProps): ReactNode {
  return <DockviewDefaultTab {...props} hideClose />;
}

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
        rightHeaderActionsComponent={({ activePanel }) => activePanel?.id === 'viewport' && <ViewportTools />}
        disableFloatingGroups
        onReady={({ api }) => restore(api, workspace)}
      />
    </main>
  );
}

function restore(api: DockviewApi, id: WorkspaceId): void {
  const saved = useSettings.getState().layouts[id];
  if (saved && Object.keys(saved.panels).every((panel) => panel in PANELS)) api.fromJSON(saved);
  else arrange(api, WORKSPACES[id]);
  api.onDidLayoutChange(() => useSettings.setState(({ layouts }) => ({ layouts: { ...layouts, [id]: api.toJSON() } })));
}

function arrange(api: DockviewApi, { left, right, below }: Workspace): void {
  const add = (id: PanelId, position?: AddPanelPositionOptions, inactive = false) =>
    api.addPanel({ id, component: id, title: PANELS[id].title, position, inactive });
  const viewport = add('viewport');
  const columns = [left, right].map(({ panels: [upper, lower], ...size }) => {
    const panel = add(upper, { direction: upper === left.panels[0] ? 'left' : 'right' });
    if (lower) add(lower, { referencePanel: upper, direction: 'below' });
    return { panel, ...size };
  });
  const [first, ...behind] = below.tabs;
  const bottom = add(first, { referencePanel: viewport, direction: 'below' });
  for (const id of behind) add(id, { referencePanel: first }, true);

  const shrink = Math.min(1, api.width / 1280);
  for (const { panel, width, upperShare } of columns) {
    panel.group.api.setSize({ width: Math.round(width * shrink) });
    if (upperShare) panel.group.api.setSize({ height: Math.round(api.height * upperShare) });
  }
  bottom.group.api.setSize({ height: Math.round(below.height * shrink) });
  viewport.api.setActive();
}
