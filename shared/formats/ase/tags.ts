// Reading values out of tags, and putting values back without disturbing what is around them.
import { nearlyEqual, type Vector, vectorAt } from '../../model/matrix';
import type { Id } from '../../model/model';
import type { AseRows, AseTag } from '../../model/native';
import { arrange } from '../arrange';
import { decimalText } from '../byte-writer';

export const DECIMALS = 4;

export function childOf<Tag extends AseTag>(
  tag: { readonly children?: readonly Tag[] } | undefined,
  ...names: string[]
): Tag | undefined {
  return tag?.children?.find((child) => names.includes(child.name));
}

export function childrenOf<Tag extends AseTag>(tag: { readonly children?: readonly Tag[] } | undefined, name: string): Tag[] {
  return tag?.children?.filter((child) => child.name === name) ?? [];
}

/** The quoted text among a tag's arguments, or else all of them. */
export function textOf(tag: AseTag | undefined): string {
  const args = tag?.args ?? '';
  const [first, last] = [args.indexOf('"'), args.lastIndexOf('"')];
  return first < 0 ? args : args.slice(first + 1, last > first ? last : undefined);
}

export function numberFrom(word: string | undefined): number {
  const value = word?.includes('#') ? 0 : Number.parseFloat(word?.replace(',', '.') ?? '');
  return Number.isFinite(value) ? value : 0;
}

export function numbersOf(tag: AseTag | undefined): number[] {
  return (tag?.args.match(/\S+/g) ?? []).map(numberFrom);
}

export function numberIn(block: Pick<AseTag, 'children'> | undefined, name: string, fallback: number): number {
  return numbersOf(childOf(block, name))[0] ?? fallback;
}

export function vectorIn(block: AseTag | undefined, name: string): Vector | undefined {
  const numbers = numbersOf(childOf(block, name));
  return numbers.length >= 3 ? vectorAt(numbers, 0) : undefined;
}

/** A copy that holds nothing of the parser's: no places, and no share in its memory. */
export function kept({ name, args, children, rows, slot }: AseTag): AseTag {
  if (!children && slot === undefined) return { name, args };
  return { name, args, slot, children: children?.map(kept), rows: rows && { ...rows, values: rows.values.slice() } };
}

export function tag(name: string, args: string | number = ''): AseTag {
  return { name, args: String(args) };
}

export function textTag(name: string, text: string): AseTag {
  return tag(name, `"${text}"`);
}

export function floatsText(values: readonly number[]): string {
  return values.map((value) => decimalText(Math.abs(value) < 1e-12 ? 0 : value, DECIMALS, 'single')).join('\t');
}

export function block(name: string, args: string | number, children: readonly AseTag[], rows?: AseRows): AseTag {
  return { name, args: String(args), children, rows };
}

export function slotTag(slot: Id): AseTag {
  return { name: '', args: '', slot };
}

/** Blocks of one name that only their number tells apart. */
const NUMBERED = new Set(['MESH_MAPPINGCHANNEL']);

function roleOf({ name, args, slot }: AseTag): string {
  if (slot !== undefined) return `${name}#${slot}`;
  return NUMBERED.has(name) ? `${name} ${numberFrom(args)}` : name;
}

/** Rewrites a block's children: each new tag takes the place of its namesake, and the rest stay as they are. */
export class Patch {
  private readonly fresh = new Map<string, AseTag>();
  private readonly removed = new Set<string>();
  private dropsSlots = true;

  constructor(readonly old: AseTag | undefined) {}

  set(...tags: readonly AseTag[]): this {
    for (const each of tags) this.fresh.set(roleOf(each), each);
    return this;
  }

  /** Drops the old tags of these names, unless `set` replaces them. */
  remove(...names: readonly string[]): this {
    for (const name of names) this.removed.add(name);
    return this;
  }

  /** A slot that `set` does not fill is otherwise taken to be deleted. */
  keepSlots(): this {
    this.dropsSlots = false;
    return this;
  }

  /** Adds tags that convention expects, to a block that did not come from a file. */
  whenNew(...tags: readonly AseTag[]): this {
    return this.old ? this : this.set(...tags);
  }

  /** Leaves the tag alone, or absent, if it already reads as `values`. `absent` is what no tag means. */
  floats(name: string, values: readonly number[], absent?: readonly number[]): this {
    const was = childOf(this.old, name);
    const current = was ? numbersOf(was).slice(0, values.length) : absent;
    if (!this.old || !current || !nearlyEqual(current, values)) return this.set(tag(name, floatsText(values)));
    return was ? this.set(was) : this;
  }

  text(name: string, text: string): this {
    const was = childOf(this.old, name);
    return was || text || !this.old ? this.set(textTag(name, text)) : this;
  }

  children(): AseTag[] {
    const old = this.old?.children ?? [];
    const first = new Map(old.toReversed().map((child) => [roleOf(child), child]));
    const owned = (child: AseTag): string | undefined => {
      const role = roleOf(child);
      const isReplaced = this.fresh.has(role) && first.get(role) === child;
      return isReplaced ||
        (this.dropsSlots && child.slot !== undefined) ||
        (this.removed.has(child.name) && !this.fresh.has(role))
        ? role
        : undefined;
    };
    return arrange(old, owned, this.fresh).map((entry) => ('kept' in entry ? entry.kept : entry.part));
  }

  block(name: string, args: string | number = this.old?.args ?? ''): AseTag {
    return block(name, args, this.children());
  }
}
