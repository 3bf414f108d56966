import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type CommandId, MENUS } from '../../preload/menus.ts';

/** Built without Electron's View menu, whose keys would reload and zoom the page. */
export function buildMenu(run: (command: CommandId) => void): Menu {
  const [file, edit, ...others] = MENUS.map(({ label, items }) => ({
    label,
    submenu: items.flatMap((item): MenuItemConstructorOptions[] => [
      ...('startsGroup' in item ? [{ type: 'separator' } as const] : []),
      {
        id: item.id,
        label: item.label,
        ...('key' in item && { accelerator: `CmdOrCtrl+${item.key}` }),
        click: () => run(item.id),
      },
    ]),
  }));
  edit.submenu.push({ type: 'separator' }, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' });
  if (process.platform === 'darwin') {
    return Menu.buildFromTemplate([{ role: 'appMenu' }, file, edit, ...others, { role: 'windowMenu' }]);
  }
  file.submenu.push({ type: 'separator' }, { role: 'quit' });
  return Menu.buildFromTemplate([file, edit, ...others]);
}
