/** The host's part in a shared stage. */
export type SessionHost = {};
