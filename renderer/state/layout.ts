import { create } from 'zustand';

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

/** Which panels are unfolded, and the lower one's tab. */
export const useLayout = create<Readonly<Record<PanelName, boolean> & { tab: DockTab }>>(() => ({
  outliner: true,
  inspector: true,
  dock: true,
  tab: 'timeline',
}));

export function togglePanel(panel: PanelName): void {
  useLayout.setState((shown) => ({ [panel]: !shown[panel] }));
}

export function showDock(tab: DockTab): void {
  useLayout.setState({ dock: true, tab });
}
