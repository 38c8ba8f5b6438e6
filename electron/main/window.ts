import { app, BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent, Menu, nativeTheme } from 'electron';
import type { DesktopEvent, FileRequest, Host, WindowState } from '../../shared/host';
import { answer } from '../host/host';
import { CHANNELS } from './channels';
import { pickFile } from './dialogs';
import { menuTemplate } from './menu';

export interface WindowSetup {
  readonly host: Host;
  readonly url: string;
  readonly origin: string;
  readonly preload: string;
  readonly icon: string;
}

/** The app's one window, and all of the IPC with it. */
export class AppWindow {
  private readonly window: BrowserWindow;
  /** Events wait here until the renderer listens. */
  private held: DesktopEvent[] | undefined = [];
  private isDirty = false;

  constructor({ host, url, origin, preload, icon }: WindowSetup) {
    const window = new BrowserWindow({
      width: 1360,
      height: 860,
      minWidth: 800,
      minHeight: 520,
      icon,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191d' : '#f6f6f4',
      webPreferences: {
        preload,
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        webviewTag: false,
        spellcheck: false,
      },
    });
    this.window = window;
    const { webContents } = window;
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    webContents.on('will-navigate', (event) => {
      // Only a reload, which hot reloading needs, stays on this address.
      if (event.url !== url) event.preventDefault();
    });
    webContents.on('preload-error', (_, path, error) => console.error(`${path}: ${error.message}`));
    webContents.on('render-process-gone', () => {
      // There is no one left to ask, and the window must still close.
      this.isDirty = false;
    });
    webContents.session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));

    const isOurs = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean => senderFrame?.origin === origin;
    const { ipc } = webContents;
    ipc.handle(CHANNELS.call, (event, call: unknown) =>
      isOurs(event) ? answer(host, call) : { error: 'this page is not part of Ahiru.' },
    );
    ipc.handle(CHANNELS.pickFile, (event, request: FileRequest) => (isOurs(event) ? pickFile(window, request) : null));
    ipc.on(CHANNELS.state, (event, state: WindowState) => isOurs(event) && this.show(state));
    ipc.on(CHANNELS.listening, (event) => isOurs(event) && this.release());
    ipc.on(CHANNELS.close, (event) => isOurs(event) && window.destroy());

    window.on('close', (event) => {
      if (!this.isDirty) return;
      event.preventDefault();
      this.send({ kind: 'closeRequested' });
    });
    window.loadURL(url).catch((error) => {
      console.error(`The app did not load: ${error.message}`);
      app.exit(1);
    });
  }

  open(paths: readonly string[]): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
    if (paths.length) this.send({ kind: 'open', paths });
  }

  private show({ isDirty, menu }: WindowState): void {
    const isMac = process.platform === 'darwin';
    this.isDirty = isDirty;
    if (isMac) this.window.setDocumentEdited(isDirty);
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menu, isMac, (id) => this.send({ kind: 'command', id }))));
  }

  private send(event: DesktopEvent): void {
    if (this.held) this.held.push(event);
    else this.window.webContents.send(CHANNELS.event, event);
  }

  private release(): void {
    const held = this.held ?? [];
    this.held = undefined;
    for (const event of held) this.send(event);
  }
}
