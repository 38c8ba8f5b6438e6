import { listed } from '../formats/errors';
import { t } from '../language/translate';
import type { Losses } from './options';

/** Hands out names that differ from all handed out or reserved before, whatever their case. */
export class NameBook {
  private readonly taken = new Set<string>();
  private readonly counts = new Map<string, number>();

  constructor(private readonly longest = Infinity) {}

  reserve(name: string): void {
    this.taken.add(name.toLowerCase());
  }

  unique(wanted: string): string {
    let name = wanted;
    let count = this.counts.get(wanted) ?? 1;
    while (this.taken.has(name.toLowerCase())) name = `${wanted.slice(0, this.longest - String(++count).length - 1)}_${count}`;
    this.counts.set(wanted, count);
    this.reserve(name);
    return name;
  }
}

/** Collects renamings for the list of losses. */
export class Renamings {
  private readonly changed: string[] = [];

  note(before: string, after: string): string {
    if (before && before !== after) this.changed.push(t('"{{before}}" to "{{after}}"', { before, after }));
    return after;
  }

  /** `loss` is marked with `msg`, and has a place for the `changes`. */
  list(losses: Losses, loss: string): void {
    if (this.changed.length) losses.add(t(loss, { changes: listed(this.changed, (change) => change.replace(/\p{Cc}/gu, ' ')) }));
  }
}

/** Text that cannot end its quotes or its line. Neither format has an escape for these. */
export function quotable(text: string): string {
  return text.replaceAll('"', "'").replace(/[\0\r\n]+/g, ' ');
}
