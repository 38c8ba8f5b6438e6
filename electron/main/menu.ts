import type { MenuItemConstructorOptions } from 'electron';
import type { MenuEntry } from '../../shared/host';
import { groupBy } from '../../shared/model/hierarchy';

/**
 * The renderer's commands as a native menu. It replaces Electron's default one, whose Reload would
 * discard work. Keys are handled by the renderer, which knows when a text field has them.
 */
export function menuTemplate(
  entries: readonly MenuEntry[],
  isMac: boolean,
  run: (id: string) => void,
): MenuItemConstructorOptions[] {
  const menus = [...groupBy(entries, ({ menu }) => menu)].map(([label, own]) => {
    const submenu = own.flatMap(
      ({ id, label: text, shortcut, enabled, checked, startsGroup }, at): MenuItemConstructorOptions[] => [
        ...(startsGroup && at > 0 ? [{ type: 'separator' as const }] : []),
        {
          label: text.replaceAll('&', '&&'),
          type: checked === undefined ? 'normal' : 'checkbox',
          checked,
          enabled,
          // macOS registers every accelerator, and a bare key would then be lost to text fields.
          accelerator:
            shortcut && (!isMac || shortcut.startsWith('Mod+'))
              ? shortcut.replace('Mod', 'CmdOrCtrl').replace('Arrow', '')
              : undefined,
          registerAccelerator: false,
          click: (item) => {
            // Electron has already toggled the tick, which is for the renderer to decide.
            if (checked !== undefined) item.checked = checked;
            run(id);
          },
        },
      ],
    );
    if (label === 'Edit' && isMac)
      submenu.push({ type: 'separator' }, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' });
    if (label === 'File' && !isMac) submenu.push({ type: 'separator' }, { role: 'quit' });
    return { label, submenu };
  });
  return isMac ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }] : menus;
}
