import { create } from 'zustand';
import type { Id } from '../../shared/model/model';
import { perDocument } from './per-document';

export type Tool = 'select' | 'translate' | 'rotate' | 'scale';
export type Picking = 'objects' | 'vertices' | 'faces';
export type Projection = 'perspective' | 'front' | 'side' | 'top';

interface ToolState {
  readonly tool: Tool;
  readonly picking: Picking;
  readonly projection: Projection;
  readonly local: boolean;
  readonly snap: boolean;
  /** Frames and meshes that are not drawn. They are still saved. */
  readonly hidden: ReadonlySet<Id>;
}

const FRESH = { tool: 'select', picking: 'objects', projection: 'perspective', hidden: new Set<Id>() } as const;

export const useTools = create<ToolState>(() => ({ ...FRESH, local: false, snap: false }));

perDocument(useTools, () => FRESH);
