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

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/** Names a few and counts the rest. */
export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const shown = all.slice(0, 4).map((name) => `"${name}"`);
  return shown.join(', ') + (all.length > shown.length ? ` and ${all.length - shown.length} more` : '');
}
