import type { Ending, HostingRequest } from '../../../shared/session/contract';
import { newCode } from '../../../shared/session/invitation';
import { codeOf } from '../files';
import { openDoor } from './door';
import { Room } from './room';
import type { Session, Tell } from './session';

const FAILURES: Readonly<Record<string, Ending>> = {
  EADDRINUSE: 'port-in-use',
  EACCES: 'port-denied',
  EADDRNOTAVAIL: 'no-interface',
};

/** Gives the reason where the port cannot be had. */
export async function serve(request: HostingRequest, tell: Tell): Promise<Session | Ending> {
  const { address, port, session } = request;
  const code = newCode();
  try {
    const door = await openDoor({ address, port, code }, (socket, from) => room.enter(socket, from));
    tell({ type: 'listening', invitation: { address, port: door.port, session, code } });
    const room = new Room(request, tell);
    return {
      command: (command) => room.command(command),
      leave() {
        door.close();
        room.close();
        tell({ type: 'over', why: 'left' });
      },
    };
  } catch (error) {
    if (codeOf(error) in FAILURES) return FAILURES[codeOf(error)];
    throw error;
  }
}
