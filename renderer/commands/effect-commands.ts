import type { Command } from './command';

export function effectCommands(): Command[] {
  return [];
}
