import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isModelPath } from '../../shared/host';

function pathOf(arg: string): string {
  try {
    return fileURLToPath(arg);
  } catch {
    // It is a path, or else a URL that names no file here, which opening will report.
    return resolve(arg);
  }
}

/** The models among a launch's arguments. Switches may come anywhere, and Linux launchers pass URLs. */
export function modelsAmong(args: readonly string[]): string[] {
  return args.filter((arg) => !arg.startsWith('-') && isModelPath(arg)).map(pathOf);
}
