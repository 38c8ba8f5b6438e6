import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const DOWNLOAD_MILLISECONDS = 300_000;

/**
 * Electron's program, if its package is installed beside Ahiru. The package comes without the program,
 * and fetches it on first use. Nothing on a closed network, or where it could show no window.
 */
export function obtainElectron(): string | undefined {
  const folder = hasDisplay() ? packageFolder() : undefined;
  if (!folder) return undefined;
  if (!binaryIn(folder)) {
    if (process.stderr.isTTY) console.error('Fetching Electron… (--browser does without it.)');
    spawnSync(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_MILLISECONDS });
  }
  return binaryIn(folder);
}

function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

function binaryIn(folder: string): string | undefined {
  const pathFile = join(folder, 'path.txt');
  return existsSync(pathFile) ? [join(folder, 'dist', readFileSync(pathFile, 'utf8'))].find(existsSync) : undefined;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Chromium does not start as root with its sandbox on. */
export function electronSwitches(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}
