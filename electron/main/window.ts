import { app, BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent, Menu, nativeTheme } from 'electron';
import type { DesktopEvent, FileRequest, Host, WindowState } from '../../shared/host';
import type { Options } from '../../shared/options';
import { answer } from '../host/host';
import { CHANNELS } from './channels';
import { pickFile } from './dialogs';
import { menuTemplate } from './menu';
import { placeFor, rememberPlace } from './window-place';

export interface WindowSetup {
  readonly host: Host;
  readonly url: string;
  readonly origin: string;
  readonly preload: string;
  readonly icon: string;
  readonly options: Options;
}

const CRASH_LOOP_MILLISECONDS = 5000;

/** The app's one window, and all of the IPC with it. */
export class AppWindow {
  private readonly window: BrowserWindow;
  /** Events wait here until the renderer listens. */
  private held: DesktopEvent[] | undefined = [];
  private isDirty = false;

  constructor({ host, url, origin, preload, icon, options }: WindowSetup) {
    nativeTheme.themeSource = options.view.theme;
    const window = new BrowserWindow({
      ...placeFor(options.window),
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
    if (options.window.maximised) window.maximize();
    rememberPlace(window, host);
    const { webContents } = window;
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    webContents.on('will-navigate', (event) => {
      // Only a reload, which hot reloading needs, stays on this address.
      if (event.url !== url) event.preventDefault();
    });
    webContents.on('preload-error', (_, path, error) => console.error(`${path}: ${error.message}`));
    let lastCrash = -Infinity;
    webContents.on('render-process-gone', (_, { reason }) => {
      // There is no one left to ask, and the window must still close.
      this.isDirty = false;
      this.held = [];
      // The new page offers the recovery files. One that dies at once would only die again.
      if (reason !== 'clean-exit' && performance.now() - lastCrash > CRASH_LOOP_MILLISECONDS)
        setTimeout(() => webContents.reload());
      lastCrash = performance.now();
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

  private show({ isDirty, theme, menus }: WindowState): void {
    const isMac = process.platform === 'darwin';
    this.isDirty = isDirty;
    nativeTheme.themeSource = theme;
    if (isMac) this.window.setDocumentEdited(isDirty);
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menus, isMac, (id) => this.send({ kind: 'command', id }))));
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
