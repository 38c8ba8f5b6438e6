import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { isInside } from '../host/files';
import { SECURITY_HEADERS } from '../host/security';

export const SCHEME = 'app';
const HOST_NAME = 'ahiru';
export const APP_ORIGIN = `${SCHEME}://${HOST_NAME}`;

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** Answers with one of the renderer's own files, and with nothing else. */
export async function servePage(folder: string, address: string): Promise<Response> {
  try {
    const { host, pathname } = new URL(address);
    const path = join(folder, decodeURIComponent(pathname === '/' ? '/index.html' : pathname));
    const type = TYPES[extname(path)];
    if (host === HOST_NAME && type && isInside(folder, path)) {
      return new Response(new Uint8Array(await readFile(path)), { headers: { ...SECURITY_HEADERS, 'Content-Type': type } });
    }
  } catch {
    // A malformed address and a missing file get the same answer.
  }
  return new Response('Not found', { status: 404 });
}
