import { Menu } from '@base-ui/react/menu';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIGHT_RIGS } from '../../engine/scene/presets/index.ts';
import { CommandItems, MenuPopup, Submenu } from '../app/command-menu.tsx';
import { attempt } from '../app/store.ts';
import { lightWith } from './commands.ts';

export function RigItems(): ReactNode {
  return LIGHT_RIGS.map((rig) => (
    <Menu.Item
      key={rig.name}
      className="menu-item"
      title={rig.description}
      onClick={() => attempt(() => lightWith(rig))}
    >
      {rig.name}
    </Menu.Item>
  ));
}

export function AddItems(): ReactNode {
  return (
    <>
      <CommandItems menu="Add" />
      <Submenu label="Replace Lights with a Rig">
        <RigItems />
      </Submenu>
    </>
  );
}

export function AddMenu(): ReactNode {
  return (
    <Menu.Root>
      <Menu.Trigger className="button row" aria-label="Add to the scene">
        <Plus /> Add
      </Menu.Trigger>
      <MenuPopup>
        <AddItems />
      </MenuPopup>
    </Menu.Root>
  );
}
