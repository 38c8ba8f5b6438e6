import { decode, encode } from '@msgpack/msgpack';
import type { Desktop, Host, HostCall, HostReply } from '../shared/host';
import { refusalOfSize } from '../shared/ipc-limit';
import { t } from '../shared/language/translate';

/** Present in Electron, and absent in the browser shell. */
export const desktop = (globalThis as { desktop?: Desktop }).desktop;

async function overHttp(call: HostCall): Promise<HostReply> {
  const body = new Blob([encode(call, { ignoreUndefined: true })]);
  const response = await fetch('host', { method: 'POST', body }).catch(() => undefined);
  if (!response?.ok) return { error: t('Ahiru is no longer running in its terminal, so files cannot be reached.') };
  return decode(await response.arrayBuffer()) as HostReply;
}

export const host = new Proxy({} as Host, {
  get:
    (_, method: keyof Host) =>
    async (...args: unknown[]): Promise<unknown> => {
      const reply = await (desktop ? (refusalOfSize(args) ?? desktop.call({ method, args })) : overHttp({ method, args }));
      if ('error' in reply) throw new Error(reply.error);
      return reply.value;
    },
});

/** Paths come from the host, whose separator may be either. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
