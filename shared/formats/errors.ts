import { t } from '../language/translate';

/** A model that cannot be read or written, said in words for its user. */
export class ModelError extends Error {
  override name = 'ModelError';
}

/** The file ends early, but what came before may still be worth having. */
export class CutShortError extends ModelError {
  override name = 'CutShortError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** English only, for the command line. The app uses `tn`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

const MOST_LISTED = 4;

/** Names a few and counts the rest. */
export function listed(names: Iterable<string>, show = (name: string): string => `"${name}"`): string {
  const all = [...new Set(names)];
  const shown = all.slice(0, MOST_LISTED).map(show).join(', ');
  return all.length > MOST_LISTED ? t('{{names}} and {{count}} more', { names: shown, count: all.length - MOST_LISTED }) : shown;
}
