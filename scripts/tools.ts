// Running the project's tools, and getting hold of the programs that npm does not bring.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Runs a package's command with this Node, and says whether it succeeded. */
export function runTool(packageName: string, command: string, ...args: string[]): boolean {
  const folder = join('node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return spawnSync(process.execPath, [join(folder, bin[command] ?? bin), ...args], { stdio: 'inherit' }).status === 0;
}

export function onPath(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Says whether the packages could be installed, which takes Debian and root. */
export function installDebianPackages(...names: string[]): boolean {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync('apt-get', ['update', '-qq'], { stdio: 'inherit', env });
  return (
    spawnSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...names], { stdio: 'inherit', env }).status === 0
  );
}

function installedChromium(): string | undefined {
  const onWindows = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((root) =>
    ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].map((path) =>
      join(process.env[root] ?? '', path),
    ),
  );
  const onMac = ['Google Chrome', 'Chromium'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
  return (
    ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'].map(onPath).find(Boolean) ??
    [...onMac, ...onWindows].find(existsSync)
  );
}

/** An installed Chrome or Chromium, or else Playwright's, or else Debian's. */
export async function obtainChromium(): Promise<string | undefined> {
  const playwrights = (await import('@playwright/test')).chromium.executablePath();
  const found = (): string | undefined => installedChromium() ?? [playwrights].find(existsSync);
  if (!found() && !runTool('@playwright/test', 'playwright', 'install', 'chromium', '--no-shell'))
    installDebianPackages('chromium');
  return found();
}
