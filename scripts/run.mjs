// Runs one of the TypeScript scripts in this folder, first installing the packages if they are
// missing or out of date. It is plain JavaScript because it is what runs on a fresh clone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Ahiru needs Node 20.19 or newer, and this is ${process.versions.node}.`);
  process.exit(1);
}

const STAMP = 'node_modules/.ahiru-lock';
const lock = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
const isInstalled = existsSync('node_modules/.package-lock.json');
if (!isInstalled || (existsSync(STAMP) && readFileSync(STAMP, 'utf8') !== lock)) {
  // A running npm knows its own path, which spares Windows a shell.
  const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  // No package needs its install script, and ours, `prepare`, leads back here.
  const args = ['install', '--ignore-scripts', '--no-save', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'];
  // Under `prepare`, the flags of the npm that is packing or installing Ahiru would be inherited.
  args.push('--global=false', '--dry-run=false', `--prefix=${process.cwd()}`);
  const { status } = spawnSync(npm[0], [...npm.slice(1), ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
writeFileSync(STAMP, lock);

const { tsImport } = await import('tsx/esm/api');
const [script] = process.argv.splice(2, 1);
await tsImport(`./${script}.ts`, import.meta.url);
