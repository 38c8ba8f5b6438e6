import { deleteParts } from '../../shared/edit/scene/delete-parts';
import { edit, redo, undo, useDocument } from '../state/document';
import { select, useSelection } from '../state/selection';
import type { Command } from './command';

export function editCommands(): Command[] {
  const { past, future } = useDocument.getState();
  const { ids } = useSelection.getState();
  const enabled = ids.length > 0;
  const named = (verb: string, label: string | undefined): string =>
    label ? `${verb} ${label.replace(/^./, (first) => first.toLowerCase())}` : verb;
  return [
    {
      id: 'undo',
      group: 'Edit',
      label: named('Undo', past.at(-1)?.label),
      shortcut: 'Mod+Z',
      enabled: past.length > 0,
      run: undo,
    },
    {
      id: 'redo',
      group: 'Edit',
      label: named('Redo', future.at(-1)?.label),
      shortcut: 'Mod+Shift+Z',
      otherShortcut: 'Mod+Y',
      enabled: future.length > 0,
      run: redo,
    },
    {
      id: 'rename',
      group: 'Edit',
      label: 'Rename',
      shortcut: 'F2',
      enabled,
      startsGroup: true,
      run: () => useSelection.setState({ renaming: ids.at(-1) }),
    },
    {
      id: 'delete',
      group: 'Edit',
      label: 'Delete',
      shortcut: 'Delete',
      otherShortcut: 'Backspace',
      enabled,
      run: () => edit('Delete', (model) => deleteParts(model, ids)),
    },
    {
      id: 'deselect',
      group: 'Edit',
      label: 'Select nothing',
      shortcut: 'Escape',
      enabled,
      startsGroup: true,
      run: () => select(),
    },
  ];
}
