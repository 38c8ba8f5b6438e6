import type { FrameLink } from './clip';
import type { Model } from './model';
import type { AseTag, XItem, XShell } from './native';

type Change = (text: string) => string;

/** Passes every name, path and kept piece of text in the model through `change`. */
export function mapText(model: Model, change: Change): Model {
  const item = <Item extends XShell | XItem>(old: Item): Item => {
    const node: XShell | XItem = old;
    if (node.kind === 'shell') return { ...old, name: node.name && change(node.name), children: node.children?.map(item) };
    if (node.kind === 'object') return { ...old, type: change(node.type), name: change(node.name), items: node.items.map(item) };
    if (node.kind === 'reference') return { ...old, name: change(node.name) };
    return 'text' in node ? { ...old, text: change(node.text) } : old;
  };
  const tag = (old: AseTag): AseTag => ({ ...old, args: change(old.args), children: old.children?.map(tag) });
  const kept = <Part extends { x?: XShell; ase?: AseTag }>(part: Part): Part => ({
    ...part,
    x: part.x && item(part.x),
    ase: part.ase && tag(part.ase),
  });
  const named = <Part extends { name: string; x?: XShell; ase?: AseTag }>(part: Part): Part => ({
    ...kept(part),
    name: change(part.name),
  });
  const link = <Link extends FrameLink>(old: Link): Link => ({ ...old, frameName: change(old.frameName) });
  return {
    ...model,
    frames: model.frames.map(named),
    meshes: model.meshes.map((mesh) => ({ ...named(mesh), skin: mesh.skin?.map(link) })),
    materials: model.materials.map((material) => ({
      ...named(material),
      effect: material.effect && change(material.effect),
      maps: material.maps.map((map) => ({ ...map, path: change(map.path) })),
    })),
    clips: model.clips.map((clip) => ({ ...named(clip), tracks: clip.tracks.map((track) => link(kept(track))) })),
    x: model.x && { ...model.x, shell: item(model.x.shell) },
    ase: model.ase && { ...model.ase, tags: model.ase.tags.map(tag) },
  };
}

export function isAscii(text: string): boolean {
  return /^\p{ASCII}*$/u.test(text);
}

/** The distinct pieces of text that depend on the encoding. */
export function nonAsciiText(model: Model): string[] {
  const found = new Set<string>();
  mapText(model, (text) => {
    if (!isAscii(text)) found.add(text);
    return text;
  });
  return [...found];
}
