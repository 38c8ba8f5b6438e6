import { showPanel } from '../state/dialogs';
import { useDocument } from '../state/document';
import { togglePanel, useLayout } from '../state/layout';
import { changeOptions, useOptions } from '../state/options';
import { LOOKS, lookById } from '../viewport/looks/all';
import { Viewport } from '../viewport/viewport';
import type { Command } from './command';

const SWITCHES = [
  { id: 'grid', label: 'Grid', shortcut: 'G' },
  { id: 'axes', label: 'Axes', shortcut: 'X' },
  { id: 'wireframe', label: 'Wireframe', shortcut: 'Z' },
  { id: 'skeleton', label: 'Skeleton', shortcut: 'B' },
  { id: 'backFaces', label: 'Back faces' },
] as const;

const PANELS = { outliner: 'Outliner', inspector: 'Inspector', timeline: 'Timeline' } as const;
const THEMES = { system: 'System theme', dark: 'Dark theme', light: 'Light theme' } as const;

function entriesOf<Key extends string>(labels: Readonly<Record<Key, string>>): [Key, string][] {
  return Object.entries(labels) as [Key, string][];
}

export function viewCommands(): Command[] {
  const { view } = useOptions.getState();
  const enabled = useDocument.getState().model !== null;
  const group = 'View';
  return [
    { id: 'palette', group, label: 'Commands…', shortcut: 'Mod+K', run: () => showPanel('palette') },
    {
      id: 'frame',
      group,
      label: 'Frame the selection or model',
      shortcut: 'F',
      enabled,
      startsGroup: true,
      run: () => Viewport.current?.frameSelection(),
    },
    ...SWITCHES.map((each, at) => ({
      ...each,
      group,
      checked: view[each.id],
      startsGroup: at === 0,
      run: () => changeOptions({ view: { [each.id]: !view[each.id] } }),
    })),
    ...entriesOf(PANELS).map(([id, label], at) => ({
      id,
      group,
      label,
      enabled,
      checked: useLayout.getState()[id],
      startsGroup: at === 0,
      run: () => togglePanel(id),
    })),
    ...entriesOf(THEMES).map(([theme, label], at) => ({
      id: theme,
      group,
      label,
      checked: view.theme === theme,
      startsGroup: at === 0,
      run: () => changeOptions({ view: { theme } }),
    })),
    ...LOOKS.map(({ id, label }) => ({
      id: `lighting ${id}`,
      group: 'Lighting',
      label,
      checked: lookById(view.lighting).id === id,
      run: () => changeOptions({ view: { lighting: id } }),
    })),
  ];
}
