import type { WebContents } from 'electron';

/** Keeps a page at its address, with no permissions, and keeps Chromium off the network. */
export function confine(webContents: WebContents, url: string): void {
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => {
    // Only a reload, which hot reloading needs, stays on this address.
    if (event.url !== url) event.preventDefault();
  });
  const { session } = webContents;
  session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  session.setPermissionCheckHandler(() => false);
  // Dictionaries are downloaded even for a window that checks no spelling.
  session.setSpellCheckerLanguages([]);
}
