import assert from 'node:assert/strict';

const FIELDS = ['id', 'label', 'role', 'type', 'accelerator', 'registerAccelerator', 'click', 'submenu'];
const ROLES = ['cut', 'copy', 'paste', 'selectAll', 'windowMenu', 'quit', 'togglefullscreen'];
const MAC_ROLES = ['appMenu'];
const KEYS = /[A-Z0-9,./;=`'[\]\\-]|F\d\d?|Space|Delete|Backspace|Enter|Escape|Home|End|Up|Down|Left|Right|Plus/;
const ACCELERATOR = new RegExp(`^((CmdOrCtrl|Shift|Alt)\\+)*(${KEYS.source})$`);

/** Refuses what `Menu.buildFromTemplate` refuses, and what it would take but get wrong. */
export function checkTemplate(template, platform) {
  const accelerators = new Set();
  const roles = platform === 'darwin' ? [...ROLES, ...MAC_ROLES] : ROLES;
  function check(item) {
    for (const key of Object.keys(item)) assert(FIELDS.includes(key), `menu item option ${key} is not modelled`);
    assert(item.label || item.type === 'separator' || roles.includes(item.role), 'a menu item needs a label or role');
    assert(!/&(?!&)/.test(item.label?.replaceAll('&&', '') ?? ''), 'a lone & marks a mnemonic, and is not shown');
    if (item.accelerator !== undefined) {
      assert.match(item.accelerator, ACCELERATOR);
      assert(!accelerators.has(item.accelerator), `${item.accelerator} is used twice`);
      accelerators.add(item.accelerator);
    }
    for (const child of item.submenu ?? []) check(child);
  }
  for (const item of template) assert(item.submenu || item.role, 'an application menu holds only submenus');
  for (const item of template) check(item);
}
