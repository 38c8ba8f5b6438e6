import { extname } from 'node:path';
import { type BrowserWindow, dialog } from 'electron';
import type { FileRequest } from '../../shared/host';
import { exists } from '../host/files';

export async function pickFile(window: BrowserWindow, { kind, title, start, extensions }: FileRequest): Promise<string | null> {
  // GTK matches extensions by case, and old tools wrote them in capitals.
  const filters = [
    {
      name: extensions.map((each) => `.${each}`).join(', '),
      extensions: extensions.flatMap((each) => [each, each.toUpperCase()]),
    },
  ];
  if (kind !== 'save') {
    const options =
      kind === 'folder' ? { properties: ['openDirectory' as const] } : { properties: ['openFile' as const], filters };
    const { canceled, filePaths } = await dialog.showOpenDialog(window, { title, defaultPath: start, ...options });
    return canceled ? null : filePaths[0];
  }
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title,
    defaultPath: start,
    filters,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  if (extensions.includes(extname(filePath).slice(1).toLowerCase())) return filePath;
  // The dialog has not asked about replacing the file that the added extension names.
  const completed = `${filePath}.${extensions[0]}`;
  return (await exists(completed)) ? pickFile(window, { kind, title, start: completed, extensions }) : completed;
}
