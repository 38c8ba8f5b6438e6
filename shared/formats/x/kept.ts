import type { Model } from '../../model/model';
import type { XItem, XShell } from '../../model/native';

/**
 * Applies `change` to every item that the model keeps from its `.x` file, at any depth; nothing
 * drops the item. `rename` gets the names of the parts that only shells remember.
 */
export function mapKeptItems(
  model: Model,
  change: (item: XItem) => XItem | undefined,
  rename = (name: string): string => name,
): Model {
  const inItem = (item: XItem): XItem[] => {
    const changed = change(item);
    return changed?.kind === 'object' ? [{ ...changed, items: changed.items.flatMap(inItem) }] : changed ? [changed] : [];
  };
  const inShell = (shell: XShell): XShell =>
    !shell.name && !shell.children
      ? shell
      : {
          ...shell,
          name: shell.name && rename(shell.name),
          children: shell.children?.flatMap((child): (XShell | XItem)[] =>
            child.kind === 'shell' ? [inShell(child)] : inItem(child),
          ),
        };
  const inPart = <Part extends { x?: XShell }>(part: Part): Part => (part.x ? { ...part, x: inShell(part.x) } : part);
  return {
    ...model,
    frames: model.frames.map(inPart),
    meshes: model.meshes.map(inPart),
    materials: model.materials.map(inPart),
    clips: model.clips.map((clip) => ({ ...inPart(clip), tracks: clip.tracks.map(inPart) })),
    x: model.x && { ...model.x, shell: inShell(model.x.shell) },
  };
}

/** The outermost kept items. */
export function keptItems(model: Model): XItem[] {
  const items: XItem[] = [];
  mapKeptItems(model, (item) => void items.push(item));
  return items;
}
