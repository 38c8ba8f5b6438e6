import { isolate, setHidden } from '../actions/visibility';
import { showPanel } from '../state/dialogs';
import { useDocument } from '../state/document';
import { togglePanel, useLayout } from '../state/layout';
import { changeOptions, useOptions } from '../state/options';
import { useSelection } from '../state/selection';
import { useTools } from '../state/tools';
import { PROJECTION_LABELS } from '../ui/labels';
import { Viewport } from '../viewport/viewport';
import type { Command } from './command';

const SWITCHES = [
  { id: 'grid', label: 'Grid', shortcut: 'G' },
  { id: 'axes', label: 'Axes', shortcut: 'X' },
  { id: 'wireframe', label: 'Wireframe', shortcut: 'Z' },
  { id: 'skeleton', label: 'Skeleton', shortcut: 'B' },
  { id: 'backFaces', label: 'Back faces' },
] as const;

const PANELS = { outliner: 'Outliner', inspector: 'Inspector', dock: 'Lower panel' } as const;
const THEMES = { system: 'System theme', dark: 'Dark theme', light: 'Light theme' } as const;

function entriesOf<Key extends string>(labels: Readonly<Record<Key, string>>): [Key, string][] {
  return Object.entries(labels) as [Key, string][];
}

export function viewCommands(): Command[] {
  const { view } = useOptions.getState();
  const { model } = useDocument.getState();
  const { ids } = useSelection.getState();
  const { hidden, projection } = useTools.getState();
  const enabled = model !== null;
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
    ...entriesOf(PROJECTION_LABELS).map(([id, label], at) => ({
      id,
      group,
      label,
      shortcut: String(at + 5),
      enabled,
      checked: projection === id,
      run: () => useTools.setState({ projection: id }),
    })),
    {
      id: 'hide',
      group,
      label: 'Hide',
      shortcut: 'H',
      enabled: ids.length > 0,
      startsGroup: true,
      run: () => model && setHidden(model, ids, true),
    },
    { id: 'isolate', group, label: 'Isolate', shortcut: 'I', enabled: ids.length > 0, run: () => model && isolate(model, ids) },
    {
      id: 'unhide',
      group,
      label: 'Show all',
      shortcut: 'Shift+H',
      enabled: hidden.size > 0,
      run: () => useTools.setState({ hidden: new Set() }),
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
  ];
}
