import type { SessionHost } from '../../../shared/session/contract';
import type { ArgumentSchemas } from '../arguments';

export function createSessionHost(): SessionHost {
  return {};
}

export const SESSION_ARGUMENTS: ArgumentSchemas<SessionHost> = {};
