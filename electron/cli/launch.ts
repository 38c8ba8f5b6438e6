import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { builtPages, startServer } from '../browser/server';
import { exists } from '../host/files';
import { createHost } from '../host/host';
import { configFolder } from '../host/options-file';
import { electronSwitches, hasDisplay, obtainElectron } from './electron-binary';
import { fail } from './output';

/** This code is built into dist/cli. */
const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), '..', '..');
/** An Electron that fails sooner than this never showed its window. */
const START_MILLISECONDS = 5000;

export async function launch(given: string[], options: { browser?: boolean; open: boolean }, command: Command): Promise<void> {
  for (const file of given) {
    if (await exists(file)) continue;
    if (!/[./\\]/.test(file)) command.error(`error: "${file}" is neither a command nor a file.`);
    return fail(file, 'there is no such file.');
  }
  const files = given.map((file) => resolve(file));
  if (!options.browser && options.open) {
    const problem = await runElectron(files);
    if (!problem) return;
    console.error(`${problem}, so Ahiru runs in your browser.`);
  }

  const host = createHost({ configFolder: configFolder(), samplesFolder: join(ROOT, 'resources', 'samples'), files });
  const { url } = await startServer(host, builtPages(join(ROOT, 'dist', 'renderer')));
  console.log(url);
  console.error('Keep this window open while you use Ahiru. Ctrl+C stops it.');
  if (!options.open || !hasDisplay()) return;
  const { default: open } = await import('open');
  await open(url).then(
    (browser) => browser.on('error', () => undefined),
    () => undefined,
  );
}

/** Returns what kept it from running, if anything did. */
async function runElectron(files: readonly string[]): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display for Electron';
  const binary = obtainElectron();
  if (!binary) return 'Electron is not installed, or could not be fetched';
  const started = performance.now();
  // Editors that are themselves Electron apps leave this set in their terminals.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const [code] = await once(spawn(binary, [...electronSwitches(), ROOT, ...files], { stdio: 'inherit', env }), 'exit').catch(
    () => [1],
  );
  return code !== 0 && performance.now() - started < START_MILLISECONDS ? 'Electron did not start' : undefined;
}
