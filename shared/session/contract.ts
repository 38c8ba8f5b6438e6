import type { Invitation } from './invitation';
import type { Farewell, HostMessage, Manifest, Player, PlayerMessage, ViewMessage } from './protocol';

export interface SharedFile {
  /** With no folder. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** All that a guest is given of the host's. */
export interface Parcel extends SharedFile {
  readonly textures: readonly SharedFile[];
}

export interface NetworkInterface {
  readonly name: string;
  readonly address: string;
}

export interface HostingRequest extends Omit<Invitation, 'code'> {
  readonly name: string;
  readonly limit: number;
  readonly parcel: Parcel;
}

export interface JoiningRequest extends Invitation {
  readonly name: string;
}

/** Why a session is over, or never began. */
export type Ending =
  Farewell | 'port-in-use' | 'port-denied' | 'no-interface' | 'unreachable' | 'stranger' | 'wrong-code' | 'impostor' | 'version';

/** Someone who has shown the code, and asks to come in. */
export interface Knock extends Player {
  readonly address: string;
}

export type SessionEvent =
  | Exclude<HostMessage, Manifest>
  | { readonly type: 'listening'; readonly invitation: Invitation }
  | { readonly type: 'knocks'; readonly knocks: readonly Knock[] }
  | { readonly type: 'progress'; readonly share: number }
  | { readonly type: 'parcel'; readonly parcel: Parcel }
  | { readonly type: 'over'; readonly why: Ending };

/** A guest's session heeds only a `PlayerMessage`. */
export type SessionCommand =
  | PlayerMessage
  | ViewMessage
  | { readonly type: 'answer'; readonly id: number; readonly admits: boolean }
  | { readonly type: 'remove'; readonly id: number }
  | { readonly type: 'share'; readonly parcel: Parcel };

/** The host services' part in a shared stage. Hosting and joining give a handle at once, and events say how it goes. */
export interface SessionHost {
  /** Those that lead to other machines. */
  networkInterfaces(): Promise<NetworkInterface[]>;
  hostSession(request: HostingRequest): Promise<string>;
  joinSession(request: JoiningRequest): Promise<string>;
  /** Waits a few seconds for events. A session whose page stops asking is left. */
  sessionEvents(handle: string): Promise<SessionEvent[]>;
  tellSession(handle: string, commands: SessionCommand[]): Promise<void>;
  leaveSession(handle: string): Promise<void>;
}
