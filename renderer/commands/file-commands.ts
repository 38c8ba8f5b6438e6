import { fileName } from '../../shared/model/texture-path';
import { closeDocument, openByDialog, openPath } from '../actions/open';
import { save, saveAs } from '../actions/save';
import { chooseTextureFolder } from '../actions/textures';
import { showPanel } from '../state/dialogs';
import { useDocument } from '../state/document';
import { useOptions } from '../state/options';
import type { Command } from './command';

export function fileCommands(): Command[] {
  const enabled = useDocument.getState().model !== null;
  const { recent, samples } = useOptions.getState();
  const openers = (group: string, paths: readonly string[], prefix = ''): Command[] =>
    paths.map((path, at) => ({
      id: `${group} ${path}`,
      group,
      menu: 'File',
      label: prefix + fileName(path),
      startsGroup: at === 0,
      run: () => openPath(path),
    }));
  return [
    { id: 'open', group: 'File', label: 'Open…', shortcut: 'Mod+O', run: openByDialog },
    { id: 'close', group: 'File', label: 'Close', enabled, run: closeDocument },
    { id: 'save', group: 'File', label: 'Save', shortcut: 'Mod+S', enabled, startsGroup: true, run: save },
    { id: 'save-as', group: 'File', label: 'Save as…', shortcut: 'Mod+Shift+S', enabled, run: saveAs },
    { id: 'export', group: 'File', label: 'Export…', shortcut: 'Mod+E', enabled, run: () => showPanel('export') },
    {
      id: 'texture-folder',
      group: 'File',
      label: 'Find textures in a folder…',
      enabled,
      startsGroup: true,
      run: chooseTextureFolder,
    },
    ...openers('Recent', recent),
    ...openers('Open', samples, 'Sample '),
  ];
}
