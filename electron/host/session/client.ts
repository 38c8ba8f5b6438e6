import { Allowance } from '../../../shared/session/allowance';
import type { JoiningRequest } from '../../../shared/session/contract';
import { RATES } from '../../../shared/session/limits';
import { type GuestMessage, type HostMessage, hostMessage } from '../../../shared/session/protocol';
import { dial } from './dial';
import { Link } from './link';
import type { Session, Tell } from './session';
import { Arrival } from './transfer';

/** A guest's end of a session. The host is trusted no more than a file from the web. */
export class Client implements Session {
  private readonly giveUp: () => void;
  private readonly models = new Allowance(RATES.models);
  private link: Link<HostMessage> | undefined;
  private arrival: Arrival | undefined;
  private isAdmitted = false;

  constructor(
    request: JoiningRequest,
    private readonly tell: Tell,
  ) {
    this.giveUp = dial(
      request,
      (socket) => {
        this.link = new Link(socket, hostMessage, RATES.hostMessages, {
          onMessage: (message) => this.hear(message),
          onBytes: (bytes) => this.take(bytes),
          onEnd: (why) => tell({ type: 'over', why }),
        });
        this.send({ type: 'hello', session: request.session, name: request.name });
      },
      (why) => tell({ type: 'over', why }),
    );
  }

  command: Session['command'] = (command) => {
    if (this.isAdmitted && (command.type === 'pose' || command.type === 'chat')) this.send(command);
  };

  leave(): void {
    this.giveUp();
    this.link?.end('left');
  }

  private send(message: GuestMessage): void {
    this.link?.send(JSON.stringify(message));
  }

  private hear(message: HostMessage): void {
    const isGreeting = message.type === 'waiting' || message.type === 'welcome';
    if (isGreeting === this.isAdmitted) this.link?.end('malformed');
    else if (message.type === 'manifest' && !this.models.take()) this.link?.end('flooding');
    else if (message.type === 'manifest') this.arrival = new Arrival(message);
    else {
      this.isAdmitted = message.type !== 'waiting';
      this.tell(message);
    }
  }

  private take(bytes: Uint8Array): boolean {
    const { arrival } = this;
    if (!arrival?.add(bytes)) return false;
    this.tell({ type: 'progress', share: arrival.share });
    if (arrival.share === 1) {
      this.arrival = undefined;
      this.tell({ type: 'parcel', parcel: arrival.parcel() });
    }
    return true;
  }
}
