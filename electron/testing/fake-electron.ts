// Runs the main process's source against a fake of Electron's API.
import { EventEmitter } from 'node:events';
import { relative } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { scratch } from './scratch';

export const OURS = { senderFrame: { origin: 'app://ahiru' } };
export const cancellable = (fields = {}) => ({ ...fields, preventDefault: vi.fn() });

const DISPLAY = { workArea: { x: 0, y: 20, width: 1600, height: 800 } };
const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));
const emitter = (fields) => Object.assign(new EventEmitter(), fields);

export function fakeTimers() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
}

function fakeWindow(options, handlers, load) {
  let isDestroyed = false;
  const window = emitter({
    ...spies('show', 'restore', 'maximize', 'setDocumentEdited'),
    options,
    webContents: emitter({
      ...spies('send', 'reload', 'setWindowOpenHandler', 'forcefullyCrashRenderer'),
      ipc: emitter({ handle: (channel, handler) => handlers.set(channel, handler) }),
      session: spies('setPermissionRequestHandler', 'setPermissionCheckHandler', 'setSpellCheckerLanguages'),
    }),
    loadURL: vi.fn(() => load(window)),
    destroy() {
      isDestroyed = true;
      window.emit('closed');
    },
    isDestroyed: () => isDestroyed,
    isMinimized: () => false,
    isFullScreen: () => false,
    isMaximized: () => true,
    getNormalBounds: () => ({ x: 5, y: 6, width: 900, height: 700 }),
  });
  return window;
}

export async function launch({
  args = [],
  isFirst = true,
  isPackaged = false,
  beforeReady = () => {},
  load = async () => {},
  saved = {},
} = {}) {
  const at = scratch({
    'dist/renderer/index.html': 'app',
    'dist/renderer/a.js': '',
    'secret.html': '',
    'taken.x': '',
    'config/options.json': JSON.stringify({ version: 1, ...saved }),
  });
  const [windows, popups, handlers] = [[], [], new Map()];
  let becomeReady = () => {};
  const electron = {
    app: emitter({
      ...spies('setPath', 'quit', 'exit'),
      isPackaged,
      getAppPath: at,
      commandLine: spies('appendSwitch'),
      requestSingleInstanceLock: vi.fn(() => isFirst),
      whenReady: () => new Promise((resolve) => (becomeReady = resolve)),
    }),
    BrowserWindow: new Proxy(class {}, {
      construct: (_, [options]) => (windows[0] = fakeWindow(options, handlers, load)),
    }),
    nativeTheme: {},
    screen: { getPrimaryDisplay: () => DISPLAY, getDisplayMatching: () => DISPLAY },
    dialog: spies('showSaveDialog', 'showMessageBox', 'showErrorBox'),
    protocol: spies('registerSchemesAsPrivileged', 'handle'),
    Menu: {
      setApplicationMenu: vi.fn(),
      buildFromTemplate: (template) => ({
        items: template.map((item) => ({ ...item, submenu: item.submenu && emitter({ items: item.submenu }) })),
        popup: () => popups.push(template),
      }),
    },
  };
  vi.resetModules();
  vi.doMock('electron', () => electron);
  vi.stubEnv('AHIRU_CONFIG_DIR', relative('.', at('config')));
  const { argv } = process;
  Object.assign(process, { argv: ['electron', ...args], resourcesPath: at() });
  onTestFinished(() => {
    process.argv = argv;
  });
  await import('../main/main');
  beforeReady(electron);
  becomeReady();
  await vi.waitFor(() => expect(windows).toHaveLength(isFirst ? 1 : 0), 20_000);
  return { ...electron, at, popups, window: windows[0], invoke: (channel, ...rest) => handlers.get(channel)(...rest) };
}
