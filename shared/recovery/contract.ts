export interface Recovery {
  /** Starts with the id of the page that wrote it. */
  readonly id: string;
  readonly name: string;
  /** In milliseconds since 1970. */
  readonly time: number;
}

/** The host's part in keeping unsaved work. */
export interface RecoveryHost {
  writeRecovery(id: string, bytes: Uint8Array): Promise<void>;
  removeRecovery(id: string): Promise<void>;
  /** Oldest first, and without those of another running copy. */
  listRecoveries(): Promise<Recovery[]>;
  readRecovery(id: string): Promise<Uint8Array>;
}
