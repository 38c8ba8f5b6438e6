// Ties the stores to the window around them, which is Electron's or a browser's.
import { openDropped } from './actions/files/drop';
import { openPaths } from './actions/files/open';
import { keepWork, offerRecovery, startKeepingWork } from './actions/files/recovery';
import { watchShownFile } from './actions/files/reload';
import { handleShortcut } from './commands/shortcuts';
import { connectDesktop } from './desktop';
import { desktop, host } from './host';
import { isDirty, useDocument, useTabs } from './state/document';
import { applyLanguage } from './state/language';
import { useLayout } from './state/layout';
import { changeOptions, useOptions } from './state/options';
import { inTurn, isBusy } from './state/task';
import { toast } from './state/toasts';

/** Loads the options and the language, and returns the files to open. */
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

  const options = await host.options();
  useOptions.setState(options);
  useLayout.setState(options.layout);
  useLayout.subscribe((layout) => changeOptions({ layout }));
  await applyLanguage();
  useOptions.subscribe(({ view }, before) => view.language !== before.view.language && applyLanguage());
  addEventListener('languagechange', applyLanguage);
  const { notices, files, samples, home } = await host.startup();
  useOptions.setState({ samples, home });
  for (const notice of notices) toast(notice);

  startKeepingWork();
  void watchShownFile();
  if (desktop) connectDesktop(desktop);
  else addEventListener('beforeunload', holdUnsavedEdits);
  return files;
}

/** What happens once the window can show it. */
export function begin(files: readonly string[]): Promise<void> {
  return inTurn(async () => {
    await offerRecovery();
    await openPaths(files);
  });
}

function holdUnsavedEdits(event: BeforeUnloadEvent): void {
  if (!useTabs.getState().tabs.some(isDirty)) return;
  event.preventDefault();
  void keepWork();
}
