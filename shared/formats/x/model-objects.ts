// The document as a tree of `.x` objects, in the order that its file had.
import { t } from '../../language/translate';
import { FLIP_Z } from '../../model/axes';
import type { Clip, FrameLink, Track } from '../../model/clip';
import { groupBy, hierarchyOf } from '../../model/hierarchy';
import { type Material, mapIn } from '../../model/material';
import { IDENTITY, nearlyEqual } from '../../model/matrix';
import type { Mesh } from '../../model/mesh';
import { byId, type Frame, type Id, type Model } from '../../model/model';
import type { XItem, XObject, XReference, XShell } from '../../model/native';
import { ModelError } from '../errors';
import { LIMITS } from '../limits';
import { mapKeptItems } from './kept';
import { KEY_TYPES, type KeyChannel, keysData } from './keys';
import { meshObject } from './mesh-object';
import { effectSlot, MAP_TYPES } from './read-material';
import { type Filler, fill, idInSlot, roleOfPart, type ShellChild, xObject } from './shell';

/** The meshes and materials that stand at the top of the file, for others to refer to. */
export function topLevelParts(model: Model, inlineMaterials: boolean): Set<Id> {
  const uses = groupBy(
    [...model.frames.flatMap((frame) => frame.meshes), ...model.meshes.flatMap((mesh) => mesh.materials)],
    (id) => id,
  );
  const stoodAtTop = new Set(model.x?.shell.children?.map(idInSlot));
  const parts = [...model.meshes, ...(inlineMaterials ? [] : model.materials)];
  return new Set(parts.filter(({ id }) => stoodAtTop.has(id) || uses.get(id)?.length !== 1).map(({ id }) => id));
}

export function modelObjects(model: Model, inlineMaterials: boolean): XItem[] {
  return new ObjectWriter(withLiveReferences(model), topLevelParts(model, inlineMaterials)).topLevel();
}

/** References inside kept objects follow a rename, and go with what is deleted. */
function withLiveReferences(model: Model): Model {
  return mapKeptItems(model, (item) => {
    if (item.kind !== 'reference' || item.target === undefined) return item;
    const part =
      byId(model.frames).get(item.target) ?? byId(model.meshes).get(item.target) ?? byId(model.materials).get(item.target);
    return part && { ...item, name: part.name };
  });
}

class ObjectWriter {
  private readonly written = new Set<Id>();
  /** Top-level objects that have to come before the one being written, since D3DX reads no forward reference. */
  private needed: XItem[] = [];
  private rate: number | undefined;

  constructor(
    private readonly model: Model,
    private readonly atTop: ReadonlySet<Id>,
  ) {}

  topLevel(): XItem[] {
    const { model } = this;
    const parts = new Map<string, Filler>();
    const add = (id: Id, write: () => XItem[]): void => {
      parts.set(roleOfPart(id), () => {
        const items = write();
        return [...this.needed.splice(0), ...items];
      });
    };
    if (model.x?.shell.children?.some((child) => child.kind === 'shell' && child.role === 'AnimTicksPerSecond')) {
      parts.set('AnimTicksPerSecond', (was) => this.firstRate(was));
    }
    for (const { id } of [...model.materials, ...model.meshes]) if (this.atTop.has(id)) add(id, () => this.once(id));
    const roots = new Map(
      hierarchyOf(model.frames)
        .children.get(null)
        ?.map((frame) => [frame.id, frame]),
    );
    const withFrames = (item: XItem): XItem[] => {
      if (item.kind === 'object') return [{ ...item, items: item.items.flatMap(withFrames) }];
      if (item.kind !== 'reference' || !item.inline) return [item];
      const frame = roots.get(item.target ?? 0);
      return frame && roots.delete(frame.id) ? [this.tree(frame)] : [];
    };
    const children = model.x?.shell.children?.flatMap((child): ShellChild[] => {
      const filled = child.kind === 'object' ? withFrames(child) : [child];
      return [...this.needed.splice(0), ...filled];
    });
    for (const frame of roots.values()) add(frame.id, () => [this.tree(frame)]);
    for (const clip of model.clips) add(clip.id, () => [...this.rateOf(clip), this.clip(clip)]);
    return fill(this.withClipsAfterFrames(model.x && { ...model.x.shell, children }), parts);
  }

  /** A clip that stood before the frames that it moves goes to the end. */
  private withClipsAfterFrames(shell: XShell | undefined): XShell | undefined {
    const children = shell?.children ?? [];
    const clips = byId(this.model.clips);
    const frames = byId(this.model.frames);
    const lastFrame = children.findLastIndex((child) => frames.has(idInSlot(child) ?? 0));
    const clipSlots = children.filter((child) => clips.has(idInSlot(child) ?? 0));
    if (!shell || clipSlots.length === 0 || children.indexOf(clipSlots[0]) > lastFrame) return shell;
    return { ...shell, children: [...children.filter((child) => !clips.has(idInSlot(child) ?? 0)), ...clipSlots] };
  }

  private once(id: Id): XItem[] {
    if (this.written.has(id)) return [];
    this.written.add(id);
    return [this.part(id)];
  }

  private part(id: Id): XObject {
    const mesh = byId(this.model.meshes).get(id);
    return mesh ? this.mesh(mesh) : materialObject(byId(this.model.materials).get(id) as Material);
  }

  private partOrReference(part: Mesh | Material): XItem {
    if (!this.atTop.has(part.id)) return this.part(part.id);
    for (const object of this.once(part.id)) this.needed.push(object);
    return { kind: 'reference', name: part.name, guid: part.name ? undefined : part.x?.guid };
  }

  /** Each frame's object is placed empty and filled in its turn, since a long chain would overflow the stack. */
  private tree(root: Frame): XObject {
    const waiting: { frame: Frame; depth: number; object: XObject }[] = [];
    const place = (frame: Frame, depth: number): XObject => {
      if (depth > LIMITS.nesting - 5)
        throw new ModelError(
          t('frames are nested deeper than the {{limit}} levels that .x readers take.', { limit: LIMITS.nesting }),
        );
      const object = xObject('Frame', undefined, []);
      waiting.push({ frame, depth, object });
      return object;
    };
    const top = place(root, 1);
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { frame, depth, object } = next;
      const first = waiting.length;
      Object.assign(
        object,
        this.frame(frame, (child) => place(child, depth + 1)),
      );
      // The first child is filled first, so that shared parts come in the order of their use.
      for (const child of waiting.splice(first).reverse()) waiting.push(child);
    }
    return top;
  }

  private frame(frame: Frame, childObject: (child: Frame) => XObject): XObject {
    const parts = new Map<string, Filler>();
    const hadNoMatrix =
      frame.x && !frame.x.children?.some((child) => child.kind === 'shell' && child.role === 'FrameTransformMatrix');
    if (!hadNoMatrix || !nearlyEqual(frame.matrix, IDENTITY, 0)) {
      parts.set('FrameTransformMatrix', (was) => xObject('FrameTransformMatrix', was, [FLIP_Z.matrix(frame.matrix)]));
    }
    for (const id of frame.meshes) parts.set(roleOfPart(id), () => this.partOrReference(byId(this.model.meshes).get(id) as Mesh));
    for (const child of hierarchyOf(this.model.frames).children.get(frame.id) ?? [])
      parts.set(roleOfPart(child.id), () => childObject(child));
    return { ...xObject('Frame', frame.x, [], parts), name: frame.name };
  }

  private mesh(mesh: Mesh): XObject {
    return meshObject(mesh, {
      material: (slot) => this.partOrReference(byId(this.model.materials).get(mesh.materials[slot]) as Material),
      boneName: (bone) => this.nameOf(mesh.skin?.[bone] as FrameLink),
    });
  }

  private nameOf({ frame, frameName }: FrameLink): string {
    return frame === null ? frameName : (byId(this.model.frames).get(frame) as Frame).name;
  }

  private firstRate(was: XShell | undefined): XItem[] {
    const [clip] = this.model.clips;
    const had = was?.children?.[0];
    if (clip) return this.rate === undefined ? this.rateOf(clip, was?.name) : [];
    return had?.kind === 'numbers'
      ? [{ ...xObject('AnimTicksPerSecond', undefined, [had.values.map(Math.round)]), name: was?.name ?? '' }]
      : [];
  }

  private rateOf({ ticksPerSecond, rateGuessed }: Clip, name = ''): XItem[] {
    if (ticksPerSecond === this.rate || (rateGuessed && this.model.clips.every((clip) => clip.rateGuessed))) return [];
    this.rate = ticksPerSecond;
    return [{ ...xObject('AnimTicksPerSecond', undefined, [[ticksPerSecond]]), name }];
  }

  private clip(clip: Clip): XObject {
    const tracks = clip.tracks.map((track, place): [string, Filler] => [`track ${place}`, () => this.track(track)]);
    return { ...xObject('AnimationSet', clip.x, [], new Map(tracks)), name: clip.name };
  }

  private track(track: Track): XObject {
    const parts = new Map<string, Filler>();
    const name = this.nameOf(track);
    const target = (was: XShell | undefined): XReference[] => {
      const guid = track.frame === null ? was?.guid : name ? undefined : byId(this.model.frames).get(track.frame)?.x?.guid;
      return name || guid ? [{ kind: 'reference', name, guid }] : [];
    };
    parts.set('target', target);
    for (const channel of Object.keys(KEY_TYPES) as KeyChannel[]) {
      const keys = track[channel];
      if (keys) parts.set(channel, (was) => xObject('AnimationKey', was, [keysData(keys, channel)]));
    }
    return xObject('Animation', track.x, [], parts);
  }
}

function materialObject(material: Material): XObject {
  const parts = new Map<string, Filler>();
  for (const [slot, type] of Object.entries(MAP_TYPES)) {
    const map = mapIn(material, slot);
    if (map) parts.set(slot, (was) => xObject(type, was, [map.path]));
  }
  const { effect, diffuse, alpha, power, specular, emissive } = material;
  if (effect !== undefined) {
    const textures = material.maps
      .filter(({ slot }) => slot.startsWith(effectSlot('')))
      .map(({ slot, path }): [string, Filler] => [
        slot,
        (was) => xObject('EffectParamString', was, [slot.slice(effectSlot('').length), path]),
      ]);
    parts.set('effect', (was) => xObject('EffectInstance', was, [effect], new Map(textures)));
  }
  return {
    ...xObject('Material', material.x, [[...diffuse, alpha, power, ...specular, ...emissive]], parts),
    name: material.name,
  };
}
