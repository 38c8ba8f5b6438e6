import type { SessionCommand, SessionEvent } from '../../../shared/session/contract';

/** Hears a session's events. The last is `over`. */
export type Tell = (event: SessionEvent) => void;

/** A session as its own player has it, whether hosted or joined. */
export interface Session {
  command(command: SessionCommand): void;
  leave(): void;
}
