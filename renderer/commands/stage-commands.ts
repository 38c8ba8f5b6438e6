import type { Command } from './command';

export function stageCommands(): Command[] {
  return [];
}
