// Ties the stores to the window around them, which is Electron's or a browser's.
import type { Desktop, DesktopEvent } from '../shared/host';
import { openDropped, openPaths } from './actions/open';
import { mayDiscard } from './actions/save';
import { useCommands } from './commands/registry';
import { handleShortcut, isBusy, isTyping, runFromOutside } from './commands/shortcuts';
import { desktop, host } from './host';
import { isDirty, useDocument } from './state/document';
import { useOptions } from './state/options';
import { toast } from './state/toasts';

/** Loads the options, and returns the files to open. */
export async function startShell(): Promise<readonly string[]> {
  useOptions.subscribe(({ view }) => {
    document.documentElement.dataset.theme = view.theme;
  });
  useDocument.subscribe((state) => {
    document.title = state.file ? `${isDirty(state) ? '• ' : ''}${state.file.name} – Ahiru` : 'Ahiru';
  });
  addEventListener('keydown', handleShortcut);
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length && !isBusy()) void openDropped([...event.dataTransfer.files]);
  });

  const { options, notices, files, samples, home } = await host.startup();
  useOptions.setState({ ...options, samples, home });
  for (const notice of notices) toast(notice);
  if (desktop) connectDesktop(desktop);
  else addEventListener('beforeunload', (event) => isDirty(useDocument.getState()) && event.preventDefault());
  return files;
}

const TEXT_COMMANDS = ['undo', 'redo'];

function connectDesktop(shell: Desktop): void {
  let sent = '';
  const send = (): void => {
    const menu = useCommands
      .getState()
      .commands.map(({ id, group, menu: name, label, shortcut, enabled, checked, startsGroup }) => ({
        id,
        menu: name ?? group,
        label,
        shortcut,
        // On macOS a text field's undo comes through the menu.
        enabled: enabled !== false || TEXT_COMMANDS.includes(id),
        checked,
        startsGroup,
      }));
    const state = { isDirty: isDirty(useDocument.getState()), menu };
    if (JSON.stringify(state) !== sent) shell.setState(state);
    sent = JSON.stringify(state);
  };
  useCommands.subscribe(send);
  send();

  shell.listen(async (event: DesktopEvent) => {
    if (event.kind === 'open') await openPaths(event.paths);
    else if (event.kind === 'closeRequested') await mayDiscard().then((may) => may && shell.close());
    else if (isTyping() && TEXT_COMMANDS.includes(event.id)) document.execCommand(event.id);
    else if (!isBusy()) runFromOutside(event.id);
  });
}
