// Shells remember where things stood in the file: the reader makes them and the writer fills them.
import type { Id } from '../../model/model';
import type { XItem, XObject, XShell } from '../../model/native';
import { arrange } from '../arrange';
import { STANDARD_TEMPLATES } from './templates';

export type ShellChild = XShell | XItem;

/** The place of a frame, mesh, material or clip, which has a shell of its own. */
export function slotFor(id: Id): XShell {
  return { kind: 'shell', role: roleOfPart(id) };
}

export function roleOfPart(id: Id): string {
  return `#${id}`;
}

export function idInSlot(child: ShellChild): Id | undefined {
  return child.kind === 'shell' && child.role.startsWith('#') ? Number(child.role.slice(1)) : undefined;
}

export function shellOf({ name, guid }: XObject, role: string, children: readonly ShellChild[]): XShell {
  return { kind: 'shell', role, name: name || undefined, guid, children: children.length ? children : undefined };
}

/** Makes what goes in one place, given the shell that the file had there. */
export type Filler = (was: XShell | undefined) => XItem | readonly XItem[];

/** An object's children: fresh ones where the file had them, among whatever was kept. */
export function fill(shell: XShell | undefined, fresh: ReadonlyMap<string, Filler>): XItem[] {
  if (!shell?.children && fresh.size === 0) return [];
  const roleOf = (child: ShellChild): string | undefined => (child.kind === 'shell' ? child.role : undefined);
  return arrange(shell?.children ?? [], roleOf, fresh).flatMap((entry) =>
    'kept' in entry ? (entry.kept as XItem) : entry.part(entry.was as XShell | undefined),
  );
}

export type Data = string | ArrayLike<number>;

export function xObject(
  type: string,
  shell: XShell | undefined,
  data: readonly Data[],
  fresh: ReadonlyMap<string, Filler> = new Map(),
): XObject {
  const items = data.map(
    (entry): XItem =>
      typeof entry === 'string'
        ? { kind: 'string', text: entry }
        : { kind: 'numbers', values: entry instanceof Float64Array ? entry : new Float64Array(entry) },
  );
  return {
    kind: 'object',
    type,
    name: shell?.name ?? '',
    guid: shell?.guid,
    items: items.concat(fill(shell, fresh)),
    isStandard: STANDARD_TEMPLATES.has(type.toLowerCase()),
  };
}
