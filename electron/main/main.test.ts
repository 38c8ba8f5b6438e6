// The Electron shell against a fake of Electron's API, for machines where the real one cannot run.
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../testing/scratch';
import { CHANNELS } from './channels';
import { menuTemplate } from './menu';

const OURS = { senderFrame: { origin: 'app://ahiru' } };
const DISPLAY = { workArea: { x: 0, y: 20, width: 1600, height: 800 } };
const HELP = { id: 'Help', label: 'Help', items: [] };
const cancellable = (fields = {}) => ({ ...fields, preventDefault: vi.fn() });

async function launch({ args = [], isFirst = true, beforeReady = () => {}, saved = {} } = {}) {
  const at = scratch({
    'dist/renderer/index.html': 'app',
    'dist/renderer/a.js': '',
    'secret.html': '',
    'taken.x': '',
    'config/options.json': JSON.stringify({ version: 1, ...saved }),
  });
  const windows = [];
  const handlers = new Map();
  let becomeReady = () => {};
  const app = Object.assign(new EventEmitter(), {
    getAppPath: at,
    setPath: vi.fn(),
    commandLine: { appendSwitch: vi.fn() },
    requestSingleInstanceLock: vi.fn(() => isFirst),
    quit: vi.fn(),
    whenReady: () => new Promise((resolveReady) => (becomeReady = resolveReady)),
  });
  class BrowserWindow extends EventEmitter {
    constructor(options) {
      super();
      const ipc = Object.assign(new EventEmitter(), { handle: (channel, handler) => handlers.set(channel, handler) });
      const webContents = Object.assign(new EventEmitter(), {
        ipc,
        send: vi.fn(),
        reload: vi.fn(),
        setWindowOpenHandler: vi.fn(),
        session: { setPermissionRequestHandler: vi.fn() },
      });
      Object.assign(this, {
        options,
        webContents,
        loadURL: vi.fn(async () => {}),
        destroy: vi.fn(),
        focus: vi.fn(),
        isMinimized: () => false,
        isDestroyed: () => false,
        isFullScreen: () => false,
        isMaximized: () => true,
        maximize: vi.fn(),
        getNormalBounds: () => ({ x: 5, y: 6, width: 900, height: 700 }),
        setDocumentEdited: vi.fn(),
      });
      windows.push(this);
    }
  }
  const electron = {
    app,
    BrowserWindow,
    nativeTheme: {},
    screen: { getPrimaryDisplay: () => DISPLAY, getDisplayMatching: () => DISPLAY },
    dialog: { showSaveDialog: vi.fn() },
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
    Menu: { setApplicationMenu: vi.fn(), buildFromTemplate: (template) => template },
  };
  vi.resetModules();
  vi.doMock('electron', () => electron);
  vi.stubEnv('AHIRU_CONFIG_DIR', relative('.', at('config')));
  const { argv } = process;
  process.argv = ['electron', ...args];
  onTestFinished(() => {
    process.argv = argv;
  });
  await import('./main');
  beforeReady(electron);
  becomeReady();
  await vi.waitFor(() => expect(windows).toHaveLength(isFirst ? 1 : 0));
  return { ...electron, at, window: windows[0], invoke: (channel, ...rest) => handlers.get(channel)(...rest) };
}

test('the window is isolated and sandboxed, has no Node, and cannot go elsewhere', async () => {
  const { window } = await launch({
    beforeReady: ({ protocol }) => expect(protocol.registerSchemesAsPrivileged).toHaveBeenCalledOnce(),
  });
  expect(window.options.webPreferences).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false });
  expect(window.loadURL).toHaveBeenCalledWith('app://ahiru/');
  const navigation = cancellable({ url: 'file:///model.x' });
  window.webContents.emit('will-navigate', navigation);
  expect([navigation.preventDefault.mock.calls.length, window.webContents.setWindowOpenHandler.mock.calls[0][0]()]).toEqual([
    1,
    { action: 'deny' },
  ]);
});

test("the protocol serves the renderer's files with their types and a policy, and nothing else", async () => {
  const { protocol } = await launch();
  const get = (url) => protocol.handle.mock.calls[0][1]({ url });
  const page = await get('app://ahiru/');
  expect([await page.text(), page.headers.get('content-security-policy')]).toEqual([
    'app',
    expect.stringContaining("default-src 'none'"),
  ]);
  expect((await get('app://ahiru/a.js')).headers.get('content-type')).toBe('text/javascript');
  for (const url of ['app://ahiru/..%2f..%2fsecret.html', 'app://other/a.js', 'app://ahiru/%'])
    expect((await get(url)).status).toBe(404);
});

test('files come from the arguments and from the system, and only our page hears of them', async () => {
  const { invoke } = await launch({
    args: ['--no-sandbox', '.', 'a.X', pathToFileURL('b c.ase').href],
    beforeReady: ({ app }) => app.emit('open-file', cancellable(), '/c.x'),
  });
  const startup = { method: 'startup', args: [] };
  for (const senderFrame of [null, { origin: 'https://models.example' }])
    expect(await invoke(CHANNELS.call, { senderFrame }, startup)).toHaveProperty('error');
  expect((await invoke(CHANNELS.call, OURS, startup)).value.files).toEqual([resolve('a.X'), resolve('b c.ase'), '/c.x']);
});

test('a second copy hands over its files and quits, and they wait until the renderer listens', async () => {
  const second = await launch({ args: ['a.x'], isFirst: false });
  expect([second.app.requestSingleInstanceLock.mock.calls, second.app.quit.mock.calls.length, second.window]).toEqual([
    [[{ files: [resolve('a.x')] }]],
    1,
    undefined,
  ]);
  const { app, window } = await launch();
  app.emit('second-instance', {}, [], '', { files: ['/a.x'] });
  expect(window.webContents.send).not.toHaveBeenCalled();
  window.webContents.ipc.emit(CHANNELS.listening, OURS);
  expect(window.webContents.send).toHaveBeenCalledWith(CHANNELS.event, { kind: 'open', paths: ['/a.x'] });
});

test('a window with edits asks the renderer before it closes', async () => {
  const { window } = await launch();
  const { ipc, send } = window.webContents;
  const isHeld = () => {
    const event = cancellable();
    window.emit('close', event);
    return event.preventDefault.mock.calls.length > 0;
  };
  ipc.emit(CHANNELS.listening, OURS);
  expect(isHeld()).toBe(false);
  ipc.emit(CHANNELS.state, OURS, { isDirty: true, theme: 'system', menus: [] });
  expect([isHeld(), send.mock.calls]).toEqual([true, [[CHANNELS.event, { kind: 'closeRequested' }]]]);
  ipc.emit(CHANNELS.close, OURS);
  expect(window.destroy).toHaveBeenCalledOnce();
});

test('a name typed without its extension does not replace a file unasked', async () => {
  const { at, dialog, invoke } = await launch();
  dialog.showSaveDialog.mockResolvedValueOnce({ filePath: at('taken') }).mockResolvedValueOnce({ filePath: at('free') });
  expect(await invoke(CHANNELS.pickFile, OURS, { kind: 'save', title: '', start: at(), extensions: ['x'] })).toBe(at('free.x'));
});

test('on macOS the menu has the clipboard roles, and takes no bare key from text fields', () => {
  const entries = [
    { id: 'undo', label: 'Undo', shortcut: 'Mod+Z', enabled: true },
    { id: 'delete', label: 'Delete', shortcut: 'Delete', enabled: true },
  ];
  const [, edit] = menuTemplate([{ id: 'Edit', label: '編集', items: entries }, HELP], true, () => {});
  expect(edit.submenu.map(({ accelerator, role }) => accelerator ?? role)).toEqual([
    'CmdOrCtrl+Z',
    undefined,
    undefined,
    'cut',
    'copy',
    'paste',
    'selectAll',
  ]);
});

test('the user data folder is absolute and exists, and WebGL may run without a GPU', async () => {
  const { app, at } = await launch();
  expect([app.setPath.mock.calls, existsSync(at('config/chromium'))]).toEqual([[['userData', at('config/chromium')]], true]);
  expect(app.commandLine.appendSwitch).toHaveBeenCalledWith('enable-unsafe-swiftshader');
});

test('a click on the chosen item leaves it ticked', () => {
  const run = vi.fn();
  const [view] = menuTemplate(
    [
      {
        id: 'View',
        label: 'View',
        items: [{ id: 'Theme', label: 'Theme', items: [{ id: 'dark', label: 'Dark', checked: true }] }],
      },
    ],
    false,
    run,
  );
  const toggled = { checked: false };
  view.submenu[0].submenu[0].click(toggled);
  expect([toggled.checked, run.mock.calls]).toEqual([true, [['dark']]]);
});

test('the window comes back as it was, on a display that is there, and its place is saved as it changes', async () => {
  expect((await launch()).window.options).toMatchObject({ x: 120, y: 20, width: 1360, height: 800 });
  const saved = { window: { x: 3000, y: -500, width: 1000, height: 600, maximised: true }, view: { theme: 'dark' } };
  const { window, nativeTheme, at } = await launch({ saved });
  expect(window.options).toMatchObject({ x: 600, y: 20, width: 1000, height: 600 });
  expect([window.maximize.mock.calls.length, nativeTheme.themeSource]).toEqual([1, 'dark']);
  window.emit('move');
  await expect
    .poll(() => JSON.parse(readFileSync(at('config/options.json'), 'utf8')).window, { timeout: 20_000 })
    .toEqual({ x: 5, y: 6, width: 900, height: 700, maximised: true });
});

test('a crashed page is loaded again, but not in a loop, and files wait for the new one', async () => {
  const { app, window } = await launch();
  const { webContents } = window;
  webContents.ipc.emit(CHANNELS.listening, OURS);
  for (const reason of ['oom', 'crashed']) webContents.emit('render-process-gone', {}, { reason });
  app.emit('second-instance', {}, [], '', { files: ['/a.x'] });
  await new Promise((done) => setTimeout(done, 20));
  expect([webContents.reload.mock.calls.length, webContents.send.mock.calls]).toEqual([1, []]);
  webContents.ipc.emit(CHANNELS.listening, OURS);
  expect(webContents.send).toHaveBeenCalledOnce();
});
