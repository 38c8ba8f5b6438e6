import type { WebSocket } from 'ws';
import type { z } from 'zod';
import { Allowance } from '../../../shared/session/allowance';
import { type Rate, SESSION_LIMITS } from '../../../shared/session/limits';
import { FAREWELLS, type Farewell } from '../../../shared/session/protocol';

interface LinkListener<Incoming> {
  onMessage(message: Incoming): void;
  /** Says whether the bytes were expected. */
  onBytes(bytes: Uint8Array): boolean;
  /** Called once, and nothing is heard after it. */
  onEnd(why: Farewell): void;
}

const BEAT_SECONDS = 2;
/** How long a farewell has to get through. */
const CLOSE_MILLISECONDS = 3000;
/** The first of the close codes that are an application's own. */
const CLOSE_CODE = 4000;

/** One end of an open connection. It passes on only valid messages, and drops a peer that is slow, silent or flooding. */
export class Link<Incoming> {
  private isOpen = true;
  /** Counted rather than timed, so that our own stall or sleep is not blamed on the peer. */
  private quietBeats = 0;
  private readonly heart = setInterval(() => this.beat(), BEAT_SECONDS * 1000);
  private readonly allowance: Allowance;

  constructor(
    private readonly socket: WebSocket,
    private readonly schema: z.ZodType<Incoming>,
    rate: Rate,
    private readonly listener: LinkListener<Incoming>,
  ) {
    this.allowance = new Allowance(rate);
    socket.on('message', (data: Buffer, isBinary) => this.hear() && this.receive(data, isBinary));
    socket.on('ping', () => this.hear());
    socket.on('pong', () => this.hear());
    socket.on('error', ({ code }: NodeJS.ErrnoException) => this.end(code?.startsWith('WS_ERR') ? 'malformed' : 'lost'));
    socket.on('close', (_, reason) => this.end(FAREWELLS.find((each) => each === String(reason)) ?? 'lost'));
  }

  /** Takes JSON, so that a message for many is encoded once. */
  send(json: string): void {
    if (this.isOpen) this.socket.send(json);
  }

  /** Waits until the bytes have left, so that a long transfer leaves room for other messages. Says whether they did. */
  sendBytes(bytes: Uint8Array): Promise<boolean> {
    return new Promise((resolve) => this.socket.send(bytes, (error) => resolve(!error && this.isOpen)));
  }

  end(why: Farewell): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    clearInterval(this.heart);
    this.socket.close(CLOSE_CODE, why);
    setTimeout(() => this.socket.terminate(), CLOSE_MILLISECONDS).unref();
    this.listener.onEnd(why);
  }

  private hear(): boolean {
    this.quietBeats = 0;
    if (!this.allowance.take()) this.end('flooding');
    return this.isOpen;
  }

  private receive(data: Buffer, isBinary: boolean): void {
    const message = isBinary ? undefined : this.parse(data);
    if (message) this.listener.onMessage(message);
    else if (!(isBinary && this.listener.onBytes(data))) this.end('malformed');
  }

  private parse(data: Buffer): Incoming | undefined {
    try {
      return this.schema.parse(JSON.parse(data.toString()));
    } catch {
      return undefined;
    }
  }

  private beat(): void {
    if (this.socket.bufferedAmount > SESSION_LIMITS.backlogBytes) this.end('slow');
    else if (++this.quietBeats * BEAT_SECONDS > SESSION_LIMITS.silentSeconds) this.end('lost');
    else this.socket.ping();
  }
}
