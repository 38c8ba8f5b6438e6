import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  Group,
  Line,
  LineLoop,
  Matrix4,
  OneFactor,
  OneMinusSrcAlphaFactor,
  type ShaderMaterial,
} from 'three';
import { positionsAt } from '../../../shared/animation/bake-mix';
import { type BlendMethod, type Layer, Poser } from '../../../shared/animation/poser';
import { type Instance, instancesOf, restWorlds } from '../../../shared/model/hierarchy';
import { DEFAULT_MATERIAL } from '../../../shared/model/material';
import { multiply, transformPoints } from '../../../shared/model/matrix';
import { byId, EMPTY_MODEL, type Frame, type Id, type Model } from '../../../shared/model/model';
import { meshToWorld, worldPositions } from '../../../shared/model/posed';
import { isSkinned } from '../../../shared/model/skin';
import { type Drawing, drawingOf } from '../../state/drawing';
import { lightSwitches } from '../../state/lights';
import { valuesOf } from '../../state/settings';
import { PALETTE } from '../aids/palette';
import { Pool } from '../gpu/pool';
import { renderOrderOf } from './draw-state';
import { largestDimensionOf } from './largest-dimension';
import { Materials, type Style, serialOf } from './materials';
import { colourKindOf, geometryOf, MeshView } from './mesh-view';
import { SkinView } from './skin-view';
import { cachedSurface } from './surfaces';

/** Blends, yet is drawn with the solid things, so that it can go before them and leave them untinted. */
const BEHIND = { transparent: false, blending: CustomBlending, blendSrcAlpha: OneFactor, blendDstAlpha: OneMinusSrcAlphaFactor };

export interface ModelStyle extends Style {
  readonly wireframe: boolean;
  readonly selected: ReadonlySet<Id>;
  readonly hidden: ReadonlySet<Id>;
  /** Vertices or faces are being picked, so the selection shows its edges instead of a tint. */
  readonly picksElements: boolean;
  /** One see-through colour in place of every material. */
  readonly tint?: readonly number[];
}

/** The three.js objects for a document. GPU resources last for as long as the parts that they came from. */
export class ModelView {
  readonly group = new Group();
  meshes: readonly MeshView[] = [];
  poser = new Poser([]);
  /** Where the whole model stands, from the next `pose` on. */
  readonly placement = new Matrix4();
  private restPoser = this.poser;
  private model = EMPTY_MODEL;
  private lines: { line: Line; frame: Frame }[] = [];
  private vertexAnimated = new Set<Id>();
  private readonly materials = new Materials();
  private readonly geometries = new Pool<unknown, BufferGeometry>();
  private readonly skins = new Pool<string, SkinView>();

  show(model: Model, style: ModelStyle): void {
    if (model.frames !== this.model.frames) [this.poser, this.restPoser] = [new Poser(model.frames), new Poser(model.frames)];
    this.model = model;
    this.vertexAnimated = new Set(model.clips.flatMap((clip) => clip.vertexTracks ?? []).map(({ mesh }) => mesh));
    for (const view of this.meshes) view.moveVertices(undefined);
    const drawing = drawingOf(model);
    this.meshes = instancesOf(model)
      .filter(({ mesh, frame }) => !style.hidden.has(mesh.id) && !style.hidden.has(frame ?? 0))
      .map((instance, at, all) => this.meshView(instance, at / all.length, style, drawing));
    this.lines = model.frames.flatMap((frame) => (style.hidden.has(frame.id) ? [] : this.shapeLines(frame, style)));
    // `remove` searches the list for each child, which is slow with thousands.
    this.group.children.length = 0;
    for (const { object } of this.meshes) this.group.add(object);
    for (const { line } of this.lines) this.group.add(line);
    for (const pool of [this.materials, this.geometries, this.skins]) pool.sweep();
  }

  pose(layers: readonly Layer[], method?: BlendMethod): void {
    this.poser.pose(layers, method);
    for (const view of this.meshes) {
      const { id } = view.instance.mesh;
      const positions = this.vertexAnimated.has(id) ? positionsAt(layers, id) : undefined;
      view.moveVertices(positions);
      view.pose(positions ? this.restPoser : this.poser, this.placement);
    }
    for (const { line, frame } of this.lines)
      line.matrixWorld.fromArray(multiply(this.poser.worldOf(frame.id), frame.shape?.offset ?? [])).premultiply(this.placement);
  }

  dispose(): void {
    for (const pool of [this.materials, this.geometries, this.skins]) pool.dispose();
  }

  /** Where a mesh's vertices are now, before the placement. It is worked out on the CPU, for picking and framing. */
  worldPositionsOf({ instance, movedPositions }: MeshView): Float64Array {
    return movedPositions
      ? transformPoints(movedPositions, meshToWorld(instance, restWorlds(this.model.frames)))
      : worldPositions(instance, this.poser.worldOf);
  }

  private readonly size = (): number => largestDimensionOf(this.model) * this.placement.getMaxScaleOnAxis();

  private meshView(instance: Instance, place: number, style: ModelStyle, drawing: Drawing): MeshView {
    const { mesh, frame } = instance;
    const surface = cachedSurface(mesh);
    const moves = this.vertexAnimated.has(mesh.id);
    const skinKey = [surface, mesh.skin, mesh.offset]
      .map(serialOf)
      .concat(frame ?? 0)
      .join();
    const skin = isSkinned(mesh) && !moves ? this.skins.get(skinKey, () => new SkinView(instance, surface)) : undefined;
    const geometry = this.geometries.get(skin ?? `${serialOf(surface)} ${moves}`, () => geometryOf(surface, skin, moves));
    const sources = mesh.materials.length
      ? mesh.materials.map((id) => byId(this.model.materials).get(id) ?? DEFAULT_MATERIAL)
      : [DEFAULT_MATERIAL];
    const part = drawing.part(frame, mesh.id);
    const materialsFor = (mirrored: boolean): (ShaderMaterial | undefined)[] => {
      const tinted = style.tint && this.materials.flat(style.tint, false, skin?.uniforms);
      if (tinted) return sources.flatMap(() => [undefined, Object.assign(tinted, BEHIND), undefined]);
      const variant = { colours: colourKindOf(surface), mirrored, skin: skin?.uniforms, part };
      return sources.flatMap((source) => this.materials.surface(source, variant, style, drawing.material(source.id)));
    };
    const view = new MeshView(instance, surface, geometry, skin, materialsFor, this.size);
    view.object.renderOrder = renderOrderOf(part.queue, valuesOf(lightSwitches).sorted, place);

    const isSelected = style.selected.has(mesh.id) || style.selected.has(frame ?? 0);
    if (style.wireframe || (isSelected && style.picksElements))
      view.addOverlay(this.materials.flat(PALETTE.wire, true, skin?.uniforms));
    if (isSelected && !style.picksElements) view.addOverlay(this.materials.flat(PALETTE.selectedSurface, false, skin?.uniforms));
    return view;
  }

  private shapeLines(frame: Frame, { selected }: ModelStyle): { line: Line; frame: Frame }[] {
    return (frame.shape?.lines ?? []).map(({ points, closed }) => {
      const geometry = this.geometries.get(points, () =>
        new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(points), 3)),
      );
      const line = new (closed ? LineLoop : Line)(
        geometry,
        this.materials.flat(selected.has(frame.id) ? PALETTE.selected : PALETTE.shape, false, undefined),
      );
      line.matrixAutoUpdate = false;
      line.matrixWorldAutoUpdate = false;
      return { line, frame };
    });
  }
}
