// How the parts of each open model are drawn. None of it is in the document.
import { create } from 'zustand';
import { msg } from '../../shared/language/translate';
import { hierarchyOf } from '../../shared/model/hierarchy';
import type { Id, Model } from '../../shared/model/model';
import { useDocument } from './document';
import { groupsInUse, MAIN_GROUP } from './lights';
import { perDocument } from './per-document';

export const QUEUES = {
  automatic: msg('Automatic'),
  opaque: msg('Opaque'),
  translucent: msg('Translucent'),
  topmost: msg('Topmost'),
} as const;

export const ALPHA_TESTS = {
  automatic: msg('Automatic'),
  always: msg('Always'),
  greater: msg('Greater'),
  greaterEqual: msg('Greater or equal'),
  equal: msg('Equal'),
  notEqual: msg('Not equal'),
  lessEqual: msg('Less or equal'),
  less: msg('Less'),
  never: msg('Never'),
} as const;

export const BLENDS = {
  normal: msg('Normal'),
  add: msg('Add (one + one)'),
  addAlpha: msg('Add (alpha + one)'),
  multiply: msg('Multiply'),
} as const;

/** Of a frame or a mesh. What it does not set, it takes from the frame above it. */
export interface PartDrawing {
  readonly queue: keyof typeof QUEUES;
  readonly group: number;
}

export interface MaterialDrawing {
  readonly alphaTest: keyof typeof ALPHA_TESTS;
  /** From 0 to 255. */
  readonly reference: number;
  readonly blend: keyof typeof BLENDS;
}

export const USUAL_PART: PartDrawing = { queue: 'automatic', group: MAIN_GROUP };
export const USUAL_MATERIAL: MaterialDrawing = { alphaTest: 'automatic', reference: 128, blend: 'normal' };

interface DrawingState {
  readonly parts: ReadonlyMap<Id, Partial<PartDrawing>>;
  readonly materials: ReadonlyMap<Id, MaterialDrawing>;
  /** How many of the removed groups its parts have left. */
  readonly emptiedCount: number;
}

const NOTHING_SET: DrawingState = { parts: new Map(), materials: new Map(), emptiedCount: 0 };

export const useDrawing = create<DrawingState>(() => NOTHING_SET);
perDocument(useDrawing, () => NOTHING_SET);

export function changeParts(ids: readonly Id[], change: Partial<PartDrawing>): void {
  const parts = new Map(useDrawing.getState().parts);
  for (const id of ids) parts.set(id, { ...parts.get(id), ...change });
  useDrawing.setState({ parts });
}

/** Every group that has been removed, in turn. */
const emptied: number[] = [];

function catchUp(): void {
  const { parts, emptiedCount } = useDrawing.getState();
  const groups = emptied.slice(emptiedCount);
  if (groups.length === 0) return;
  const members = [...parts.keys()].filter((id) => groups.some((group) => group === parts.get(id)?.group));
  changeParts(members, { group: undefined });
  useDrawing.setState({ emptiedCount: emptied.length });
}

useDocument.subscribe(catchUp);

/** So that a later group in the same place starts empty. Other tabs follow as they are shown. */
export function emptyGroup(group: number): void {
  emptied.push(group);
  catchUp();
}

export function changeMaterial(id: Id, change: Partial<MaterialDrawing>): void {
  const { materials } = useDrawing.getState();
  useDrawing.setState({ materials: new Map(materials).set(id, { ...USUAL_MATERIAL, ...materials.get(id), ...change }) });
}

export interface Drawing {
  part(frame: Id | null, mesh?: Id): PartDrawing;
  material(id: Id): MaterialDrawing;
}

/** Any model but the open one, such as a figure of the stage, has ids of its own and is drawn as usual. */
export function drawingOf(model: Model): Drawing {
  const { parts, materials } = model === useDocument.getState().model ? useDrawing.getState() : NOTHING_SET;
  const groups = groupsInUse();
  const frames = new Map<Id | null, PartDrawing>();
  const part: Drawing['part'] = (above, id = 0) => {
    const inherited = frames.get(above) ?? USUAL_PART;
    const { queue = inherited.queue, group = inherited.group } = parts.get(id) ?? {};
    return { queue, group: groups.includes(group) ? group : inherited.group };
  };
  if (parts.size) for (const { id, parent } of hierarchyOf(model.frames).order) frames.set(id, part(parent, id));
  return { part, material: (id) => materials.get(id) ?? USUAL_MATERIAL };
}
