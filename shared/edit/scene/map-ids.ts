import { mapKeptItems } from '../../formats/x/kept';
import { idInSlot, slotFor } from '../../formats/x/shell';
import type { FrameLink } from '../../model/clip';
import type { Id, Model } from '../../model/model';
import type { AseTag, XShell } from '../../model/native';

/** Passes every id, and every mention of one, through `change`. GUIDs go, since two objects cannot share one. */
export function mapIds(model: Model, change: (id: Id) => Id): Model {
  const shell = (old: XShell): XShell => {
    const id = idInSlot(old);
    return id === undefined
      ? { ...old, guid: undefined, children: old.children?.map((child) => (child.kind === 'shell' ? shell(child) : child)) }
      : slotFor(change(id));
  };
  const tag = (old: AseTag): AseTag =>
    old.children || old.slot ? { ...old, slot: old.slot && change(old.slot), children: old.children?.map(tag) } : old;
  const part = <Part extends { id: Id; x?: XShell; ase?: AseTag }>(old: Part): Part => ({
    ...old,
    id: change(old.id),
    x: old.x && shell(old.x),
    ase: old.ase && tag(old.ase),
  });
  const link = <Link extends FrameLink>(old: Link): Link => ({ ...old, frame: old.frame && change(old.frame) });
  const changed = {
    ...model,
    frames: model.frames.map((frame) => ({
      ...part(frame),
      parent: frame.parent && change(frame.parent),
      targetOf: frame.targetOf && change(frame.targetOf),
      meshes: frame.meshes.map(change),
    })),
    meshes: model.meshes.map((mesh) => ({ ...part(mesh), materials: mesh.materials.map(change), skin: mesh.skin?.map(link) })),
    materials: model.materials.map((material) => ({ ...part(material), subMaterials: material.subMaterials?.map(change) })),
    clips: model.clips.map((clip) => ({
      ...part(clip),
      tracks: clip.tracks.map(link),
      vertexTracks: clip.vertexTracks?.map((track) => ({ ...track, mesh: change(track.mesh) })),
    })),
  };
  return mapKeptItems(changed, (item) =>
    item.kind === 'reference' && item.target ? { ...item, target: change(item.target) } : item,
  );
}
