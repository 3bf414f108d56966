import type { DockviewApi, DockviewGroupPanelApi } from 'dockview-react';
import { LayoutGrid, Maximize2, Minimize2, Scan } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { AddStage } from './add-stage.tsx';
import { unpinNodes } from './edits/positions.ts';
import { fitGraph } from './state.ts';

/** For the header of the graph's panel. */
export function GraphTools({ api, dock }: { api: DockviewGroupPanelApi; dock: DockviewApi }): ReactNode {
  const hasPins = useStore((state) => Boolean(state.project?.document.graph));
  const [isMaximised, setMaximised] = useState(() => api.isMaximized());
  useEffect(() => {
    const listener = dock.onDidMaximizedGroupChange(() => setMaximised(api.isMaximized()));
    return () => listener.dispose();
  }, [api, dock]);
  return (
    <div className="row graph-tools">
      <AddStage />
      <IconButton
        icon={LayoutGrid}
        label="Arrange nodes"
        disabled={!hasPins}
        onClick={() => {
          unpinNodes();
          fitGraph();
        }}
      />
      <IconButton icon={Scan} label="Fit graph" shortcut="F" onClick={fitGraph} />
      <button type="button" className="button row" onClick={() => (isMaximised ? api.exitMaximized() : api.maximize())}>
        {isMaximised ? <Minimize2 /> : <Maximize2 />}
        {isMaximised ? 'Restore' : 'Maximise'}
      </button>
    </div>
  );
}
