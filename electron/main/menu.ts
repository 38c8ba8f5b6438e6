import type { MenuItemConstructorOptions } from 'electron';
import type { Menu, MenuCommand } from '../../shared/host';
import { t } from '../../shared/language/translate';

type Item = MenuItemConstructorOptions;

const LINE: Item = { type: 'separator' };

/** Windows takes `&` for the mark of an access key. */
const escaped = (label: string): string => label.replaceAll('&', '&&');

/** Roles are labelled in English unless they are given a label. */
function rolesIn(menu: string, isMac: boolean): Item[] {
  if (menu === 'File' && !isMac) return [LINE, { role: 'quit', label: t('Quit') }];
  if (menu === 'View' && !isMac) return [LINE, { role: 'togglefullscreen', label: t('Full screen') }];
  if (menu !== 'Edit' || !isMac) return [];
  return [
    LINE,
    { role: 'cut', label: t('Cut') },
    { role: 'copy', label: t('Copy') },
    { role: 'paste', label: t('Paste') },
    { role: 'selectAll', label: t('Select all') },
  ];
}

/**
 * The renderer's commands as a native menu. It replaces Electron's default one, whose Reload would
 * discard work. Keys are handled by the renderer, which knows when a text field has them.
 */
export function menuTemplate(menus: readonly Menu[], isMac: boolean, run: (id: string) => void): Item[] {
  const commandItem = ({ id, label, shortcut, enabled = true, checked }: MenuCommand): Item => ({
    label: escaped(label),
    type: checked === undefined ? 'normal' : 'checkbox',
    checked,
    enabled,
    // macOS registers every accelerator, and a bare key would then be lost to text fields.
    accelerator:
      shortcut && (!isMac || shortcut.startsWith('Mod+')) ? shortcut.replace('Mod', 'CmdOrCtrl').replace('Arrow', '') : undefined,
    registerAccelerator: false,
    click: (item) => {
      // Electron has already toggled the tick, which is for the renderer to decide.
      if (checked !== undefined) item.checked = checked;
      run(id);
    },
  });
  const menuItem = ({ id, label, items }: Menu): Item => ({
    label: escaped(label),
    submenu: [
      ...items.flatMap((item) => [...(item.startsGroup ? [LINE] : []), 'items' in item ? menuItem(item) : commandItem(item)]),
      ...rolesIn(id, isMac),
    ],
  });
  const own = menus.map(menuItem);
  // On macOS, Window goes before Help, which is the last.
  return isMac ? [{ role: 'appMenu' }, ...own.toSpliced(-1, 0, { role: 'windowMenu', label: t('Window') })] : own;
}
