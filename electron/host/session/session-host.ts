import { randomUUID } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import type { Ending, NetworkInterface, SessionHost } from '../../../shared/session/contract';
import { LOOPBACK } from '../../../shared/session/limits';
import { Mailbox } from './mailbox';
import type { Session, Tell } from './session';

/** A link-local IPv6 address is no use without a zone, which differs on each machine. */
function outwardInterfaces(): NetworkInterface[] {
  return Object.entries(networkInterfaces())
    .flatMap(([name, addresses = []]) => addresses.map((each) => ({ ...each, name })))
    .filter(({ internal, scopeid }) => !internal && !scopeid)
    .sort((a, b) => a.family.localeCompare(b.family))
    .map(({ name, address }) => ({ name, address }));
}

/** The networking code is loaded, and a port opened, only when a session is asked for. */
export function createSessionHost(): SessionHost {
  const open = new Map<string, { readonly mailbox: Mailbox; readonly session?: Session; unhook(): void }>();

  function leave(handle: string): void {
    const entry = open.get(handle);
    open.delete(handle);
    entry?.session?.leave();
    entry?.mailbox.close();
    entry?.unhook();
  }

  async function start(begin: (tell: Tell) => Promise<Session | Ending>): Promise<string> {
    const { default: whenExit } = await import('when-exit');
    const handle = randomUUID();
    const mailbox = new Mailbox(() => leave(handle));
    try {
      const begun = await begin((event) => mailbox.put(event));
      if (typeof begun === 'string') mailbox.put({ type: 'over', why: begun });
      // After Quit or Ctrl+C, the others hear a farewell rather than lose the connection.
      const unhook = whenExit(() => leave(handle));
      open.set(handle, { mailbox, session: typeof begun === 'string' ? undefined : begun, unhook });
      return handle;
    } catch (error) {
      mailbox.close();
      throw error;
    }
  }

  return {
    networkInterfaces: async () => outwardInterfaces(),
    hostSession: (request) =>
      start(async (tell) => {
        const isOwn = request.address === LOOPBACK || outwardInterfaces().some(({ address }) => address === request.address);
        return isOwn ? (await import('./server')).serve(request, tell) : 'no-interface';
      }),
    joinSession: (request) => start(async (tell) => new (await import('./client')).Client(request, tell)),
    async sessionEvents(handle) {
      const events = (await open.get(handle)?.mailbox.take()) ?? [{ type: 'over', why: 'lost' }];
      if (events.some(({ type }) => type === 'over')) leave(handle);
      return events;
    },
    async tellSession(handle, commands) {
      for (const command of commands) open.get(handle)?.session?.command(command);
    },
    leaveSession: async (handle) => leave(handle),
  };
}
