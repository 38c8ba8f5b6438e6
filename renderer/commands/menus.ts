import type { Menu, MenuCommand } from '../../shared/host';
import { msg, t } from '../../shared/language/translate';
import { groupBy } from '../../shared/model/hierarchy';
import type { Command } from './command';

/** The menu that a group's commands go in, where it is not named after them, and whether they get a submenu there. */
const PLACES: Readonly<Record<string, readonly [menu: string, folded?: 'folded']>> = {
  Recent: ['File', 'folded'],
  Samples: ['File', 'folded'],
  Tools: ['Edit', 'folded'],
  Mesh: ['Model', 'folded'],
  Panels: ['View', 'folded'],
  Theme: ['View', 'folded'],
  Language: ['View', 'folded'],
  Clip: ['Animation', 'folded'],
  Lighting: [msg('Look'), 'folded'],
  Lights: ['Look', 'folded'],
  Shadow: ['Look', 'folded'],
  Camera: ['Look', 'folded'],
  Effect: ['Look', 'folded'],
  'Shared stage': ['Stage', 'folded'],
};

/** The commands as a tree, for the native menu and the browser shell's alike. */
export function menusOf(commands: readonly Command[]): Menu[] {
  const itemOf = ({ id, label, shortcut, enabled, checked, startsGroup }: Command): MenuCommand => ({
    id,
    label,
    shortcut,
    enabled,
    checked,
    startsGroup,
  });
  const groups = groupBy(commands, ({ group }) => group);
  return [...groupBy(commands, ({ group }) => PLACES[group]?.[0] ?? group)].map(([name, own]) => ({
    id: name,
    label: t(name),
    items: own.flatMap((command, at): Menu | MenuCommand | [] => {
      const { group } = command;
      const members = groups.get(group) ?? [];
      const isFirst = command === members[0];
      if (!PLACES[group]?.[1]) return { ...itemOf(command), startsGroup: at > 0 && (isFirst || command.startsGroup) };
      const items = members.map((member, place) => ({ ...itemOf(member), startsGroup: place > 0 && member.startsGroup }));
      return isFirst ? { id: group, label: t(group), startsGroup: at > 0 && command.startsGroup, items } : [];
    }),
  }));
}
