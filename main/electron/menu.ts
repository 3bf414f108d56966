import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type CommandId, MENUS } from '../../preload/menus.ts';

/** Built without Electron's View menu, whose keys would reload and zoom the page. */
export function buildMenu(run: (command: CommandId) => void): Menu {
  const [file, ...others] = MENUS.map(({ label, items }) => ({
    label,
    submenu: items.map(
      (item): MenuItemConstructorOptions => ({
        id: item.id,
        label: item.label,
        ...('key' in item && { accelerator: `CmdOrCtrl+${item.key}` }),
        click: () => run(item.id),
      }),
    ),
  }));
  if (process.platform === 'darwin') {
    return Menu.buildFromTemplate([{ role: 'appMenu' }, file, { role: 'editMenu' }, ...others, { role: 'windowMenu' }]);
  }
  file.submenu.push({ type: 'separator' }, { role: 'quit' });
  return Menu.buildFromTemplate([file, { role: 'editMenu' }, ...others]);
}
