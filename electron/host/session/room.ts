import type { WebSocket } from 'ws';
import { Allowance } from '../../../shared/session/allowance';
import type { HostingRequest, Knock, Parcel, SessionCommand } from '../../../shared/session/contract';
import { HOST_ID, RATES, SESSION_LIMITS } from '../../../shared/session/limits';
import {
  type Farewell,
  type GuestMessage,
  guestMessage,
  type HostMessage,
  type Manifest,
  type Player,
  type PlayerMessage,
  type Pose,
  type ViewMessage,
} from '../../../shared/session/protocol';
import { distinctName, nameKey } from '../../../shared/session/text';
import { Link } from './link';
import type { Tell } from './session';
import { manifestOf, piecesOf } from './transfer';

interface Guest {
  readonly id: number;
  readonly address: string;
  readonly link: Link<GuestMessage>;
  readonly chat: Allowance;
  stage: 'greeting' | 'waiting' | 'playing';
  name: string;
  deadline: NodeJS.Timeout;
  /** The transfer under way. Another takes its place. */
  pieces?: Iterable<Uint8Array>;
}

/** Poses that arrive this close together go out as one message, or 32 players would need 20,000 a second. */
const GATHER_MILLISECONDS = 10;

/** The players of a hosted session, and what passes between them. Every guest here has shown the code. */
export class Room {
  private readonly guests = new Map<number, Guest>();
  private readonly poses = new Map<number, Pose>();
  private readonly moved = new Map<number, Pose>();
  private readonly view = new Map<ViewMessage['type'], ViewMessage>();
  private readonly settings: Omit<HostingRequest, 'parcel'>;
  private parcel: Parcel;
  private lastId = HOST_ID;

  constructor(
    { parcel, ...settings }: HostingRequest,
    private readonly tell: Tell,
  ) {
    this.settings = settings;
    this.parcel = parcel;
    tell(this.welcome(HOST_ID));
  }

  enter(socket: WebSocket, address: string): void {
    const link = new Link(socket, guestMessage, RATES.guestMessages, {
      onMessage: (message) => this.hear(guest, message),
      onBytes: () => false,
      onEnd: (why) => this.forget(guest, why),
    });
    const deadline = setTimeout(() => link.end('lost'), SESSION_LIMITS.greetingSeconds * 1000);
    const chat = new Allowance(RATES.guestChat);
    const guest: Guest = { id: ++this.lastId, address, link, chat, stage: 'greeting', name: '', deadline };
    this.guests.set(guest.id, guest);
    if (this.guests.size - this.at('playing').length > SESSION_LIMITS.waiting) link.end('full');
  }

  command(command: SessionCommand): void {
    if (command.type === 'pose' || command.type === 'chat') this.relay(HOST_ID, command);
    else if (command.type === 'answer') this.answer(this.guests.get(command.id), command.admits);
    else if (command.type === 'remove') this.guests.get(command.id)?.link.end('removed');
    else if (command.type === 'share') {
      this.parcel = command.parcel;
      for (const guest of this.at('playing')) void this.deliver(guest);
    } else {
      this.view.set(command.type, command);
      this.send(this.at('playing'), command);
    }
  }

  close(): void {
    const guests = [...this.guests.values()];
    // Forgotten first, so that no one is told of the others leaving.
    this.guests.clear();
    this.moved.clear();
    for (const { link } of guests) link.end('ended');
  }

  private hear(guest: Guest, message: GuestMessage): void {
    if (guest.stage !== (message.type === 'hello' ? 'greeting' : 'playing')) guest.link.end('malformed');
    else if (message.type === 'hello') this.greet(guest, message.session, message.name);
    else if (message.type === 'chat' && !guest.chat.take()) guest.link.end('flooding');
    else this.relay(guest.id, message);
  }

  private greet(guest: Guest, session: string, name: string): void {
    if (nameKey(session) !== nameKey(this.settings.session)) guest.link.end('wrong-name');
    else if (this.isFull()) guest.link.end('full');
    else {
      const taken = [this.settings, ...this.guests.values()].map((each) => each.name);
      guest.name = distinctName(name, taken, SESSION_LIMITS.nameLength);
      guest.stage = 'waiting';
      clearTimeout(guest.deadline);
      guest.deadline = setTimeout(() => guest.link.end('unanswered'), SESSION_LIMITS.answerSeconds * 1000);
      this.send([guest], { type: 'waiting' });
      this.tellKnocks();
    }
  }

  private answer(guest: Guest | undefined, admits: boolean): void {
    if (guest?.stage !== 'waiting') return;
    if (admits) this.admit(guest);
    else guest.link.end('refused');
  }

  private admit(guest: Guest): void {
    clearTimeout(guest.deadline);
    this.announce({ type: 'joined', player: { id: guest.id, name: guest.name } });
    guest.stage = 'playing';
    const poses: HostMessage = { type: 'poses', poses: [...this.poses] };
    for (const message of [this.welcome(guest.id), poses, ...this.view.values()]) this.send([guest], message);
    void this.deliver(guest);
    this.tellKnocks();
    if (this.isFull()) for (const { link } of this.at('waiting')) link.end('full');
  }

  private async deliver(guest: Guest): Promise<void> {
    const pieces = piecesOf(this.parcel);
    guest.pieces = pieces;
    this.send([guest], manifestOf(this.parcel));
    for (const piece of pieces) if (!(await guest.link.sendBytes(piece)) || guest.pieces !== pieces) break;
  }

  private relay(from: number, message: PlayerMessage): void {
    if (message.type === 'chat') this.announce({ type: 'chat', from, text: message.text });
    else {
      if (this.moved.size === 0) setTimeout(() => this.sendPoses(), GATHER_MILLISECONDS);
      this.moved.set(from, message.pose);
      this.poses.set(from, message.pose);
    }
  }

  private sendPoses(): void {
    if (this.moved.size) this.announce({ type: 'poses', poses: [...this.moved] });
    this.moved.clear();
  }

  private forget({ id, stage, deadline }: Guest, why: Farewell): void {
    clearTimeout(deadline);
    if (!this.guests.delete(id)) return;
    this.poses.delete(id);
    this.moved.delete(id);
    if (stage === 'waiting') this.tellKnocks();
    if (stage === 'playing') this.announce({ type: 'left', id, why });
  }

  private at(stage: Guest['stage']): Guest[] {
    return [...this.guests.values()].filter((guest) => guest.stage === stage);
  }

  private isFull(): boolean {
    return this.at('playing').length + 1 >= this.settings.limit;
  }

  private welcome(you: number): Extract<HostMessage, { type: 'welcome' }> {
    const { session, limit, name } = this.settings;
    const players = [{ id: HOST_ID, name }, ...this.at('playing')].map(({ id, name }): Player => ({ id, name }));
    return { type: 'welcome', you, session, limit, players };
  }

  private tellKnocks(): void {
    this.tell({ type: 'knocks', knocks: this.at('waiting').map(({ id, name, address }): Knock => ({ id, name, address })) });
  }

  private announce(message: Exclude<HostMessage, Manifest>): void {
    this.send(this.at('playing'), message);
    this.tell(message);
  }

  private send(guests: readonly Guest[], message: HostMessage): void {
    const json = JSON.stringify(message);
    for (const { link } of guests) link.send(json);
  }
}
