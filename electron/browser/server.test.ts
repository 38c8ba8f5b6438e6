import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { decode, encode } from '@msgpack/msgpack';
import { expect, onTestFinished, test } from 'vitest';
import { createHost } from '../host/host';
import { scratch } from '../testing/scratch';
import { builtPages, startServer } from './server';

async function started() {
  const at = scratch({ 'pages/index.html': 'app', 'secret.html': 'secret' });
  const { url, server } = await startServer(
    createHost({ configFolder: at(), samplesFolder: at(), files: ['a.x'] }),
    builtPages(at('pages')),
  );
  onTestFinished(() => void server.close().closeAllConnections());
  const { port, pathname, origin } = new URL(url);
  const send = async (path, headers = {}, body = undefined) => {
    const [response] = await once(
      request({ host: '127.0.0.1', port, path, headers, method: body ? 'POST' : 'GET' }).end(body),
      'response',
    );
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  };
  return { send, base: pathname, origin, server };
}

const STARTUP = encode({ method: 'startup', args: [] });

test('serves the page with a policy, and answers calls, on loopback', async () => {
  const { send, base, origin, server } = await started();
  const page = await send(base);
  expect([server.address().address, String(page.body), page.headers['content-security-policy']]).toEqual([
    '127.0.0.1',
    'app',
    expect.stringContaining("script-src 'self' 'wasm-unsafe-eval';"),
  ]);
  expect(decode((await send(`${base}host`, { origin }, STARTUP)).body).value.files).toEqual(['a.x']);
});

test('refuses a request with no token, a wrong token, or a foreign Host or Origin', async () => {
  const { send, base } = await started();
  const refused = [
    await send('/'),
    await send('/host', {}, STARTUP),
    await send(`/${'0'.repeat(base.length - 2)}/host`, {}, STARTUP),
    await send(base, { host: 'models.example' }),
    await send(`${base}host`, { origin: 'http://models.example' }, STARTUP),
    await send(`${base}host`, { origin: 'null' }, STARTUP),
  ];
  expect(refused.map(({ status }) => status)).toEqual(Array(6).fill(403));
});

test('serves nothing outside its pages, and outlives a malformed call', async () => {
  const { send, base } = await started();
  const statuses = [
    await send(`${base}../secret.html`),
    await send(`${base}%2e%2e%2fsecret.html`),
    await send(`${base}host`, {}, Uint8Array.of(0xc1)),
    await send(base),
  ];
  expect(statuses.map(({ status }) => status)).toEqual([404, 404, 400, 200]);
});
