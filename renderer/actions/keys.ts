import { Poser } from '../../shared/animation/poser';
import { copyKeys, deleteKeys, type KeyRef, moveKeys, setKey } from '../../shared/edit/clip/edit-keys';
import { changePart } from '../../shared/edit/parts';
import { moversOf } from '../../shared/edit/scene/move-parts';
import { msg, t } from '../../shared/language/translate';
import type { Clip } from '../../shared/model/clip';
import type { WorldOf } from '../../shared/model/hierarchy';
import { IDENTITY, invert, type Matrix, multiply } from '../../shared/model/matrix';
import { byId, type Id, type Model } from '../../shared/model/model';
import { edit, useDocument } from '../state/document';
import { selectKeys, useKeying } from '../state/keying';
import { mainClip, tickAt } from '../state/mix';
import { usePlayback } from '../state/playback';
import { select, useSelection } from '../state/selection';
import { toast } from '../state/toasts';

export function replaceClip(label: string, clip: Clip, gesture?: unknown): void {
  edit(label, (model) => changePart(model, 'clips', clip.id, () => clip), gesture);
}

/** Keys frames at a tick, each where the clip has it after `changeOf`, which is in its parent's space. */
function keyed(model: Model, clip: Clip, tick: number, ids: readonly Id[], changeOf: (parent: Id | null) => Matrix): Clip {
  const poser = new Poser(model.frames);
  poser.pose([{ clip, tick, weight: 1 }]);
  return ids
    .flatMap((id) => byId(model.frames).get(id) ?? [])
    .reduce((sofar, frame) => {
      const local = poser.localOf(frame);
      return setKey(sofar, frame, tick, multiply(changeOf(frame.parent), local));
    }, clip);
}

/**
 * While a clip shows, the gizmo poses bones and animated frames instead of changing their rest pose.
 * Gives the function that does so for a change in the world, or nothing where it is a plain move.
 */
export function posingOf(
  model: Model,
  ids: readonly Id[],
  worldOf: WorldOf,
): ((change: Matrix, gesture: unknown) => void) | undefined {
  const clip = usePlayback.getState().draft ?? mainClip();
  if (!clip) return undefined;
  const { autoKey } = useKeying.getState();
  const posable = new Set([...clip.tracks, ...model.meshes.flatMap(({ skin }) => skin ?? [])].map(({ frame }) => frame));
  if (!autoKey && !ids.every((id) => posable.has(id))) return undefined;
  const tick = Math.round(tickAt());
  return (change, gesture) => {
    const { layers, inPlace } = usePlayback.getState();
    // What is seen would not be what is keyed.
    if (layers.length > 1 || inPlace) return toast(t('To pose a bone, show one clip alone, without Hold in place.'));
    const posed = keyed(model, clip, tick, ids, (parent) => multiply(invert(worldOf(parent)), multiply(change, worldOf(parent))));
    if (autoKey) replaceClip(msg('Set key'), posed, gesture);
    else usePlayback.setState({ draft: posed });
  };
}

export function keySelection(): void {
  const { model } = useDocument.getState();
  const { draft } = usePlayback.getState();
  const clip = mainClip();
  if (!model || !clip) return;
  const { ids } = useSelection.getState();
  const frames = [...new Set([...ids, ...moversOf(model, ids).frames])];
  const changed = keyed(model, draft ?? clip, Math.round(tickAt()), frames, () => IDENTITY);
  if (changed === clip) toast(t('Select a bone to set a key on.'));
  else replaceClip(msg('Set key'), changed);
}

export function shiftKeys(keys: readonly KeyRef[], ticks: number, copies: boolean): void {
  const clip = mainClip();
  const by = keys.reduce((least, { tick }) => Math.max(least, -tick), Math.round(ticks));
  if (!clip || by === 0 || keys.length === 0) return;
  replaceClip(copies ? msg('Copy keys') : msg('Move keys'), (copies ? copyKeys : moveKeys)(clip, keys, by));
  selectKeys(keys.map(({ frame, tick }) => ({ frame, tick: tick + by })));
}

export function copyKeysToPlayhead(): void {
  const { keys } = useKeying.getState();
  shiftKeys(keys, tickAt() - keys.reduce((first, { tick }) => Math.min(first, tick), Infinity), true);
}

export function deleteSelectedKeys(): void {
  const clip = mainClip();
  if (clip) replaceClip(msg('Delete keys'), deleteKeys(clip, useKeying.getState().keys));
  // Another press of Delete would take the bone.
  select();
}
