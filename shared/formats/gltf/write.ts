import { Document, type Mesh as GltfMesh, Logger, type Node, type Skin, WebIO } from '@gltf-transform/core';
import { KHRLightsPunctual, KHRTextureTransform } from '@gltf-transform/extensions';
import { shears } from '../../animation/bake';
import { partKeysOf } from '../../animation/sample';
import type { WebImage } from '../../images/web-image';
import { groupBy, hierarchyOf, type Instance, instancesOf, restWorlds } from '../../model/hierarchy';
import { DEFAULT_MATERIAL } from '../../model/material';
import { IDENTITY, multiply, nearlyEqual, transformPoints } from '../../model/matrix';
import { type Mesh, triangleCount } from '../../model/mesh';
import { byId, type Id, type Model } from '../../model/model';
import { meshToWorld, transformVertices, worldMesh } from '../../model/posed';
import { influencesOf, isSkinned, jointsOf } from '../../model/skin';
import { accessorWriter } from './accessors';
import { writeClip } from './write-clip';
import { materialWriter } from './write-materials';
import { type MeshOptions, writeMesh, writeShape } from './write-mesh';
import { cameraNode, type FrameNodes, frameNodes, isMirror, lightNode } from './write-nodes';

/** Writes a model that `fitToGltf` has passed. As text, it is still one file, with its data inside. */
export async function writeGltf(model: Model, images: ReadonlyMap<string, WebImage>, form: 'glb' | 'gltf'): Promise<Uint8Array> {
  const gltf = new SceneWriter(model, images).write();
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([KHRLightsPunctual, KHRTextureTransform]);
  if (form === 'glb') return io.writeBinary(gltf);
  const { json, resources } = await io.writeJSON(gltf);
  const { Buffer } = await import('buffer');
  for (const holder of [...(json.buffers ?? []), ...(json.images ?? [])]) {
    const type = 'mimeType' in holder ? holder.mimeType : 'application/octet-stream';
    holder.uri = `data:${type};base64,${Buffer.from(resources[holder.uri ?? '']).toString('base64')}`;
  }
  return new TextEncoder().encode(JSON.stringify(json, undefined, 1));
}

class SceneWriter {
  private readonly gltf = new Document();
  private readonly scene = this.gltf.createScene();
  private readonly add = accessorWriter(this.gltf);
  private readonly nodes = new Map<Id | null, FrameNodes>();
  private readonly rigidMeshes = new Map<string, GltfMesh | undefined>();
  private readonly morphed = new Map<Id, Node>();
  private readonly writeMaterial: ReturnType<typeof materialWriter>;

  constructor(
    private readonly model: Model,
    images: ReadonlyMap<string, WebImage>,
  ) {
    this.writeMaterial = materialWriter(this.gltf, images);
  }

  write(): Document {
    const { gltf, model } = this;
    gltf.getRoot().setDefaultScene(this.scene).getAsset().generator = 'Ahiru';
    this.writeFrames();
    const vertexTracks = new Map(model.clips.flatMap((clip) => clip.vertexTracks ?? []).map((track) => [track.mesh, track]));
    for (const instance of instancesOf(model).filter(({ mesh }) => triangleCount(mesh) > 0)) {
      const shots = vertexTracks.get(instance.mesh.id)?.positions;
      if (shots) this.writeMorphed(instance, shots);
      else if (isSkinned(instance.mesh)) this.writeSkinned(instance);
      else this.writeRigid(instance);
    }
    for (const clip of model.clips) writeClip(gltf, this.add, clip, this.nodes, this.morphed);
    // glTF allows no empty scene.
    if (this.scene.listChildren().length === 0) this.scene.addChild(gltf.createNode('Empty'));
    return gltf;
  }

  private writeFrames(): void {
    const { gltf, model, nodes } = this;
    const { order, children } = hierarchyOf(model.frames);
    const tracks = groupBy(
      model.clips.flatMap((clip) => clip.tracks),
      (track) => track.frame,
    );
    // The joints of a skin need an ancestor in common.
    const joints = instancesOf(model).flatMap(({ mesh, frame }) => (isSkinned(mesh) ? jointsOf(mesh, frame) : []));
    if (joints.length > 0 && (children.get(null)?.length !== 1 || joints.some(({ frame }) => frame === null))) {
      const root = frameNodes(gltf, 'Root', IDENTITY, 'none');
      nodes.set(null, root);
      this.scene.addChild(root.outer);
    }
    for (const { id, name, parent, matrix, camera, light, shape } of order) {
      const own = tracks.get(id);
      const made = frameNodes(
        gltf,
        name,
        matrix,
        !own ? 'none' : own.some((track) => shears(partKeysOf([track]))) ? 'shearing' : 'plain',
      );
      nodes.set(id, made);
      (nodes.get(parent)?.inner ?? this.scene).addChild(made.outer);
      if (camera) made.inner.addChild(cameraNode(gltf, name, camera));
      if (light) made.inner.addChild(lightNode(gltf, name, light));
      if (shape) made.inner.setMesh(writeShape(gltf, this.add, name, shape) ?? null);
    }
  }

  private mesh(mesh: Mesh, options: Omit<MeshOptions, 'materialAt'>): GltfMesh | null {
    const materialAt: MeshOptions['materialAt'] = (slot) =>
      this.writeMaterial(byId(this.model.materials).get(mesh.materials[slot]) ?? DEFAULT_MATERIAL);
    return writeMesh(this.gltf, this.add, mesh, { ...options, materialAt }) ?? null;
  }

  private writeRigid({ mesh, frame }: Instance): void {
    const mirrored = isMirror(restWorlds(this.model.frames)(frame));
    const key = `${mesh.id} ${mirrored}`;
    const written = this.rigidMeshes.get(key) ?? this.mesh(transformVertices(mesh, mesh.offset ?? IDENTITY), { mirrored });
    this.rigidMeshes.set(key, written ?? undefined);
    const holder = frame === null ? undefined : this.nodes.get(frame)?.inner;
    if (holder && !holder.getMesh()) holder.setMesh(written);
    else (holder ?? this.scene).addChild(this.gltf.createNode(mesh.name).setMesh(written));
  }

  private writeMorphed(instance: Instance, shots: readonly Float64Array[]): void {
    const worldOf = restWorlds(this.model.frames);
    const inWorld = shots.map((positions) => transformPoints(positions, meshToWorld(instance, worldOf)));
    const node = this.gltf
      .createNode(this.nameOf(instance))
      .setMesh(this.mesh(worldMesh(instance, worldOf), { mirrored: false, shots: inWorld }));
    this.scene.addChild(node);
    this.morphed.set(instance.mesh.id, node);
  }

  private writeSkinned(instance: Instance): void {
    const { skin, jointPlaces } = this.skinOf(instance);
    this.scene.addChild(
      this.gltf
        .createNode(this.nameOf(instance))
        .setSkin(skin)
        .setMesh(this.mesh(instance.mesh, { mirrored: false, jointPlaces })),
    );
  }

  private nameOf({ mesh, frame }: Instance): string {
    return mesh.name || `${byId(this.model.frames).get(frame ?? 0)?.name ?? ''} mesh`.trim();
  }

  /** A node can be a joint only once, so a frame that is a bone twice, with two offsets, gets a child. */
  private skinOf({ mesh, frame }: Instance): { skin: Skin; jointPlaces: number[] } {
    const skin = this.gltf.createSkin();
    const joints = jointsOf(mesh, frame);
    const lastIsUsed = influencesOf(mesh).joints.includes(joints.length - 1);
    const offsets: number[][] = [];
    const placeOf = new Map<Node, number>();
    const jointPlaces = (lastIsUsed ? joints : joints.slice(0, -1)).map((joint) => {
      const { inner } = this.nodes.get(joint.frame) as FrameNodes;
      const offset = [...multiply(IDENTITY, joint.offset)];
      const known = placeOf.get(inner);
      if (known !== undefined && nearlyEqual(offsets[known], offset)) return known;
      const node = known === undefined ? inner : this.gltf.createNode(`${inner.getName()} joint`);
      if (node !== inner) inner.addChild(node);
      skin.addJoint(node);
      placeOf.set(node, offsets.length);
      return offsets.push(offset) - 1;
    });
    return { skin: skin.setInverseBindMatrices(this.add('MAT4', Float32Array.from(offsets.flat()))), jointPlaces };
  }
}
