import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MODEL_EXTENSIONS } from '../../shared/host';
import { extensionOf } from '../../shared/model/texture-path';

/** The models among a launch's arguments. Switches may come anywhere, and Linux launchers pass URLs. */
export function modelsAmong(args: readonly string[]): string[] {
  return args
    .filter((arg) => !arg.startsWith('-') && MODEL_EXTENSIONS.includes(extensionOf(arg)))
    .map((arg) => (arg.startsWith('file:///') ? fileURLToPath(arg) : resolve(arg)));
}
