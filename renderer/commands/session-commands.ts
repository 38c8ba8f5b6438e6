import type { Command } from './command';

export function sessionCommands(): Command[] {
  return [];
}
