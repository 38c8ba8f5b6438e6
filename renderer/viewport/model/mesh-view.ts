import { BufferAttribute, BufferGeometry, type Matrix4, type ShaderMaterial } from 'three';
import type { Poser } from '../../../shared/animation/poser';
import type { Instance } from '../../../shared/model/hierarchy';
import { determinant, IDENTITY } from '../../../shared/model/matrix';
import type { Surface } from '../../../shared/model/surface';
import { PASSES, type Variant } from './materials';
import type { SkinView } from './skin-view';
import { SurfaceMesh } from './surface-mesh';

/** Each material's triangles are listed once for each pass. */
export function geometryOf(
  { positions, normals, uvSets, colours, indices, groups }: Surface,
  skin: SkinView | undefined,
  moves: boolean,
): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(moves ? positions.slice() : positions, 3))
    .setAttribute('normal', new BufferAttribute(moves ? normals.slice() : normals, 3))
    .setIndex(new BufferAttribute(indices, 1));
  if (uvSets.length) geometry.setAttribute('uv', new BufferAttribute(uvSets[0], 2));
  if (colours) geometry.setAttribute('colour', new BufferAttribute(colours, 4));
  if (skin) geometry.setAttribute('weightRun', skin.weightRuns);
  for (const { slot, start, count } of groups)
    for (const pass of PASSES.keys()) geometry.addGroup(start, count, slot * PASSES.length + pass);
  return geometry;
}

const colourKinds = new WeakMap<Surface, Variant['colours']>();

export function colourKindOf(surface: Surface): Variant['colours'] {
  const { colours } = surface;
  const kind =
    colourKinds.get(surface) ??
    (!colours ? 'none' : colours.some((value, at) => at % 4 === 3 && value < 1) ? 'translucent' : 'opaque');
  colourKinds.set(surface, kind);
  return kind;
}

const [world, offset] = [new Float64Array(16), new Float64Array(16)];

type Materials = (ShaderMaterial | undefined)[];

/** One instance of a mesh in the scene, with whatever is drawn over it. */
export class MeshView {
  readonly object: SurfaceMesh;
  /** The positions that a vertex track gave last, in the mesh's own numbering. */
  movedPositions: Float64Array | undefined;
  private readonly materials: Materials[] = [];

  constructor(
    readonly instance: Instance,
    readonly surface: Surface,
    geometry: BufferGeometry,
    readonly skin: SkinView | undefined,
    private readonly materialsFor: (mirrored: boolean) => Materials,
    private readonly modelSize: () => number,
  ) {
    this.object = this.placed(geometry, this.materialsWhen(false));
  }

  /** Draws the surface again, on top. */
  addOverlay(material: ShaderMaterial): void {
    const overlay = this.placed(this.object.geometry, material);
    overlay.matrixWorld = this.object.matrixWorld;
    overlay.renderOrder = Math.max(1, this.object.renderOrder + 0.25);
    this.object.add(overlay);
  }

  /** `poser` holds the pose that the mesh follows. */
  pose(poser: Poser, placement: Matrix4): void {
    if (this.skin) {
      this.skin.pose(poser);
      this.object.matrixWorld.copy(placement);
      return;
    }
    offset.set(this.instance.mesh.offset ?? IDENTITY);
    poser.placeInto(world, 0, this.instance.frame, offset);
    this.object.matrixWorld.fromArray(world).premultiply(placement);
    this.object.material = this.materialsWhen(determinant(world) < 0) as ShaderMaterial[];
  }

  moveVertices(positions: Float64Array | undefined): void {
    if (positions === this.movedPositions) return;
    this.movedPositions = positions;
    const { geometry } = this.object;
    const { position, normal } = geometry.attributes;
    const source = positions ?? this.instance.mesh.positions;
    for (const [vertex, from] of this.surface.sourceVertices.entries())
      position.setXYZ(vertex, source[from * 3], source[from * 3 + 1], source[from * 3 + 2]);
    if (positions) geometry.computeVertexNormals();
    else normal.array.set(this.surface.normals);
    position.needsUpdate = true;
    normal.needsUpdate = true;
  }

  private materialsWhen(mirrored: boolean): Materials {
    this.materials[Number(mirrored)] ??= this.materialsFor(mirrored);
    return this.materials[Number(mirrored)];
  }

  private placed(geometry: BufferGeometry, material: ShaderMaterial | Materials): SurfaceMesh {
    const object = new SurfaceMesh(geometry, material as ShaderMaterial[], {
      skinSphere: this.skin?.sphere,
      modelSize: this.modelSize,
    });
    object.matrixAutoUpdate = false;
    object.matrixWorldAutoUpdate = false;
    return object;
  }
}
