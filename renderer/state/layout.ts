import { create } from 'zustand';
import { msg } from '../../shared/language/translate';

export type PanelName = 'outliner' | 'inspector' | 'dock';

export const DOCK_TABS = {
  timeline: 'Timeline',
  mixer: 'Mixer',
  keys: 'Keys',
  data: 'Data',
  uv: 'UV',
  file: 'File objects',
  doctor: 'Doctor',
} as const;
export type DockTab = keyof typeof DOCK_TABS;

export const SIDE_TABS = { details: msg('Details'), look: msg('Look'), stage: msg('Stage') } as const;
export type SideTab = keyof typeof SIDE_TABS;

/** Which panels are unfolded, and the lower one's tab. */
export const useLayout = create<Readonly<Record<PanelName, boolean> & { tab: DockTab; side: SideTab }>>(() => ({
  outliner: true,
  inspector: true,
  dock: true,
  tab: 'timeline',
  side: 'details',
}));

export function togglePanel(panel: PanelName): void {
  useLayout.setState((shown) => ({ [panel]: !shown[panel] }));
}

export function showDock(tab: DockTab): void {
  useLayout.setState({ dock: true, tab });
}

export function showSide(side: SideTab): void {
  useLayout.setState({ inspector: true, side });
}
