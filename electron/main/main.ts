import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { app, dialog, Menu, protocol } from 'electron';
import { messageOf } from '../../shared/formats/errors';
import { t } from '../../shared/language/translate';
import { createHost } from '../host/host';
import { configFolder } from '../host/options-file';
import { modelsAmong } from './launch-files';
import { APP_ORIGIN, SCHEME, servePage } from './protocol';
import { AppWindow } from './window';

const root = app.getAppPath();
const files = modelsAmong(process.argv.slice(1));
let window: AppWindow | undefined;

function open(paths: string[]): void {
  if (window) window.open(paths);
  else files.push(...paths);
}

async function start(): Promise<void> {
  protocol.handle(SCHEME, (request) => servePage(join(root, 'dist', 'renderer'), request.url));
  const resources = app.isPackaged ? process.resourcesPath : join(root, 'resources');
  const devUrl = app.isPackaged ? undefined : process.env.AHIRU_DEV_URL;
  const host = createHost({ configFolder: configFolder(), samplesFolder: join(resources, 'samples'), files });
  window = new AppWindow({
    options: await host.options(),
    host,
    url: devUrl ?? `${APP_ORIGIN}/`,
    origin: devUrl ? new URL(devUrl).origin : APP_ORIGIN,
    preload: join(root, 'dist', 'main', 'preload.cjs'),
    icon: join(resources, 'icon.png'),
  });
  await window.load();
}

/** Electron would otherwise run on unseen, holding the instance lock. */
function giveUp(error: unknown): void {
  // A package has no terminal. The `ahiru` command has, and turns to the browser when this exits at once.
  if (app.isPackaged) dialog.showErrorBox(t('Ahiru could not start'), messageOf(error));
  else console.error(error);
  app.exit(1);
}

// The instance lock lives in the user data, so a copy with options of its own also runs on its own.
if (process.env.AHIRU_CONFIG_DIR) {
  // Electron refuses a folder that is relative or does not exist.
  const userData = resolve(configFolder(), 'chromium');
  mkdirSync(userData, { recursive: true });
  app.setPath('userData', userData);
}
// Without this, Chromium gives no WebGL on a machine that has no usable GPU. A GPU is still preferred.
app.commandLine.appendSwitch('enable-unsafe-swiftshader');

if (app.requestSingleInstanceLock({ files })) {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } }]);
  Menu.setApplicationMenu(null);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  // The data is null where Electron could not carry it over.
  app.on('second-instance', (_event, _args, _folder, data) => open((data as { files: string[] } | null)?.files ?? []));
  app.on('window-all-closed', () => app.quit());

  // Awaiting this at the top level would deadlock: readiness waits for this module to finish.
  app.whenReady().then(start).catch(giveUp);
} else {
  app.quit();
}
