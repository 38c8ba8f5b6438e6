import { create } from 'zustand';

export type PanelName = 'outliner' | 'inspector' | 'timeline';

/** Which panels are unfolded. */
export const useLayout = create<Readonly<Record<PanelName, boolean>>>(() => ({
  outliner: true,
  inspector: true,
  timeline: true,
}));

export function togglePanel(panel: PanelName): void {
  useLayout.setState((shown) => ({ [panel]: !shown[panel] }));
}
