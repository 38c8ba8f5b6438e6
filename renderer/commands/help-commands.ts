import { version } from '../../package.json';
import { msg, t } from '../../shared/language/translate';
import { ask, showPanel } from '../state/dialogs';
import type { Command } from './command';

export function helpCommands(): Command[] {
  const group = msg('Help');
  const about = (): unknown =>
    ask({
      title: `Ahiru ${version}`,
      message: t('A viewer and editor for DirectX .x and 3ds Max .ase models, under the MIT licence.'),
      answers: [],
    });
  return [
    { id: 'palette', group, label: t('Commands…'), shortcut: 'Mod+K', run: () => showPanel('palette') },
    {
      id: 'shortcuts',
      group,
      label: t('Shortcuts'),
      shortcut: 'F1',
      otherShortcut: 'Shift+?',
      run: () => showPanel('shortcuts'),
    },
    { id: 'about', group, label: t('About Ahiru'), run: about },
  ];
}
