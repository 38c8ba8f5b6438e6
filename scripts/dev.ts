// The app with hot reload of the renderer. A change to the host or the main process needs a restart.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { createServer } from 'vite';
import { startServer } from '../electron/browser/server';
import { electronSwitches, obtainElectron } from '../electron/cli/electron-binary';
import { createHost } from '../electron/host/host';
import { configFolder } from '../electron/host/options-file';
import { bundleMain } from './bundle';

const host = createHost({ configFolder: configFolder(), samplesFolder: resolve('resources/samples'), files: [] });
const { url } = await startServer(
  host,
  async (base, server) => (await createServer({ base, server: { middlewareMode: true, hmr: { server } } })).middlewares,
);
const electron = process.argv.includes('--browser') ? undefined : obtainElectron();
if (electron) {
  await bundleMain();
  const env = { ...process.env, AHIRU_DEV_URL: url, ELECTRON_RUN_AS_NODE: undefined };
  spawn(electron, [...electronSwitches(), '.'], { stdio: 'inherit', env }).on('exit', (code) => process.exit(code ?? 0));
} else {
  console.log(url);
}
