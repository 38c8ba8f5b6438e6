import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isModelPath } from '../../shared/host';

/** The models among a launch's arguments. Switches may come anywhere, and Linux launchers pass URLs. */
export function modelsAmong(args: readonly string[]): string[] {
  return args
    .filter((arg) => !arg.startsWith('-') && isModelPath(arg))
    .map((arg) => (arg.startsWith('file:///') ? fileURLToPath(arg) : resolve(arg)));
}
