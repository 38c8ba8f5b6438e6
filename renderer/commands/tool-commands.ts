import { useDocument } from '../state/document';
import { setPicking } from '../state/selection';
import { useTools } from '../state/tools';
import type { Command } from './command';

const TOOLS = [
  ['select', 'Select', 'Q'],
  ['translate', 'Move', 'W'],
  ['rotate', 'Rotate', 'E'],
  ['scale', 'Scale', 'R'],
] as const;
const PICKINGS = [
  ['objects', 'Pick objects', '1'],
  ['vertices', 'Pick vertices', '2'],
  ['faces', 'Pick faces', '3'],
] as const;
const SWITCHES = [
  ['local', 'Local axes'],
  ['snap', 'Snap'],
] as const;

export function toolCommands(): Command[] {
  const tools = useTools.getState();
  const common = { group: 'Tools', enabled: useDocument.getState().model !== null };
  return [
    ...TOOLS.map(([tool, label, shortcut]) => ({
      ...common,
      id: `tool ${tool}`,
      label,
      shortcut,
      checked: tools.tool === tool,
      run: () => useTools.setState({ tool }),
    })),
    ...SWITCHES.map(([id, label], at) => ({
      ...common,
      id,
      label,
      checked: tools[id],
      startsGroup: at === 0,
      run: () => useTools.setState({ [id]: !tools[id] }),
    })),
    ...PICKINGS.map(([picking, label, shortcut], at) => ({
      ...common,
      id: `pick ${picking}`,
      label,
      shortcut,
      checked: tools.picking === picking,
      startsGroup: at === 0,
      run: () => setPicking(picking),
    })),
  ];
}
