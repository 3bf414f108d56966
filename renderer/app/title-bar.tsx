import { Menu } from '@base-ui/react/menu';
import { Menubar } from '@base-ui/react/menubar';
import { FolderOpen, ImageDown, Moon, Redo2, Save, Search, Sun, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { MENUS } from '../../preload/menus.ts';
import { AddItems } from '../authoring/add-menu.tsx';
import { fileName } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { desktop } from '../host/host.ts';
import logo from '../logo.svg';
import { redo, undo } from '../project/index.ts';
import { hasUnsavedWork } from '../project/unsaved.ts';
import { CommandItems, MenuPopup } from './command-menu.tsx';
import { runCommand, shortcutLabel } from './commands.ts';
import { useSettings, useStore } from './store.ts';
import { WORKSPACES, type WorkspaceId } from './workspaces.ts';

export function TitleBar(): ReactNode {
  const workspace = useStore((state) => state.workspace);
  const path = useStore((state) => state.file?.path);
  const isUnsaved = useStore(hasUnsavedWork);
  const history = useStore((state) => state.history);
  const isDark = useSettings((settings) => settings.theme === 'dark');
  return (
    <header className="title-bar">
      <title>{path ? `${isUnsaved ? '• ' : ''}${fileName(path)} – Rayscope` : 'Rayscope'}</title>
      <div className="row">
        <img className="logo" src={logo} alt="" />
        <h1>Rayscope</h1>
        {!desktop && <Menus />}
      </div>
      <nav className="workspaces" aria-label="Workspaces">
        {(Object.keys(WORKSPACES) as WorkspaceId[]).map((id) => (
          <button key={id} type="button" aria-current={id === workspace} onClick={() => runCommand(`workspace-${id}`)}>
            {WORKSPACES[id].label}
          </button>
        ))}
      </nav>
      <div className="row end">
        <span className="open-file clip" title={path}>
          {path && fileName(path)}
        </span>
        {isUnsaved && <span className="badge warning">Unsaved</span>}
        <IconButton icon={Undo2} label={`Undo ${history.undo ?? ''}`.trim()} disabled={!history.undo} onClick={undo} />
        <IconButton icon={Redo2} label={`Redo ${history.redo ?? ''}`.trim()} disabled={!history.redo} onClick={redo} />
        <IconButton
          icon={Search}
          label="Command palette"
          shortcut={shortcutLabel('K')}
          onClick={() => runCommand('palette')}
        />
        <IconButton icon={FolderOpen} label="Open" onClick={() => runCommand('open')} />
        <IconButton
          icon={Save}
          label="Save"
          shortcut={shortcutLabel('S')}
          disabled={!path}
          onClick={() => runCommand('save')}
        />
        <IconButton icon={ImageDown} label="Export PNG" disabled={!path} onClick={() => runCommand('export-png')} />
        <IconButton icon={isDark ? Sun : Moon} label="Switch theme" onClick={() => runCommand('toggle-theme')} />
      </div>
    </header>
  );
}

function Menus(): ReactNode {
  return (
    <Menubar className="row menubar">
      {MENUS.map(({ label }) => (
        <Menu.Root key={label}>
          <Menu.Trigger>{label}</Menu.Trigger>
          <MenuPopup>{label === 'Add' ? <AddItems /> : <CommandItems menu={label} />}</MenuPopup>
        </Menu.Root>
      ))}
    </Menubar>
  );
}
