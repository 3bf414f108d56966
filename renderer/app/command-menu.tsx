import { Menu } from '@base-ui/react/menu';
import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { MENUS } from '../../preload/menus.ts';
import { runCommand, shortcutOf } from './commands.ts';

export function MenuPopup({ children }: { children: ReactNode }): ReactNode {
  return (
    <Menu.Portal>
      <Menu.Positioner className="menu-positioner" align="start" sideOffset={4}>
        <Menu.Popup className="menu raised">{children}</Menu.Popup>
      </Menu.Positioner>
    </Menu.Portal>
  );
}

export function Submenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Menu.SubmenuRoot>
      <Menu.SubmenuTrigger className="menu-item">
        {label}
        <ChevronRight />
      </Menu.SubmenuTrigger>
      <MenuPopup>{children}</MenuPopup>
    </Menu.SubmenuRoot>
  );
}

export function CommandItems({ menu }: { menu: (typeof MENUS)[number]['label'] }): ReactNode {
  return MENUS.find(({ label }) => label === menu)?.items.map((item) => (
    <Fragment key={item.id}>
      {'startsGroup' in item && <Menu.Separator className="menu-separator" />}
      <Menu.Item
        className="menu-item"
        aria-keyshortcuts={shortcutOf(item)?.replace('Ctrl', 'Control')}
        onClick={() => runCommand(item.id)}
      >
        {item.label}
        {shortcutOf(item) && <kbd aria-hidden>{shortcutOf(item)}</kbd>}
      </Menu.Item>
    </Fragment>
  ));
}
