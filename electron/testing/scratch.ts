import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder with these files, which lasts for one test. Returns a function that gives paths in it. */
export function scratch(files: Readonly<Record<string, string | Uint8Array>> = {}): (path?: string) => string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'ahiru-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return (path = '') => join(root, path);
}
