import type { Material as GltfMaterial, Mesh as GltfMesh, Node, Skin } from '@gltf-transform/core';
import { msg, t } from '../../language/translate';
import { reverseFaces } from '../../model/faces';
import { restWorlds } from '../../model/hierarchy';
import type { Material } from '../../model/material';
import { determinant, IDENTITY, matrixAt } from '../../model/matrix';
import type { Mesh } from '../../model/mesh';
import { type Frame, type Id, idSource, type Model } from '../../model/model';
import { ModelError, messageOf } from '../errors';
import { Reading, type ReadOptions, type ReadResult } from '../reading';
import { cutCycles } from '../repairs';
import { openGltf, READ_EXTENSIONS, valuesOf } from './open';
import { readClip } from './read-clip';
import { EmbeddedImages, readMaterial } from './read-material';
import { type MeshContext, readMesh } from './read-mesh';

export async function readGltf(bytes: Uint8Array, options: ReadOptions): Promise<ReadResult> {
  const opened = await openGltf(bytes, options);
  const reading = new Reading(bytes, 'offset', options);
  try {
    return reading.result({ format: 'gltf', encoding: options.encoding ?? 'utf-8', ...readScene(opened, reading) });
  } catch (error) {
    // The library passes on whatever the JSON holds, of whatever type.
    throw error instanceof ModelError
      ? error
      : new ModelError(t('this glTF file is damaged: {{reason}}', { reason: messageOf(error) }));
  }
}

function readScene({ gltf, json }: Awaited<ReturnType<typeof openGltf>>, reading: Reading): Omit<Model, 'format' | 'encoding'> {
  const root = gltf.getRoot();
  const nextId = idSource();
  const nodes = root.listNodes();
  const frameOf = new Map<Node | null, Id>(nodes.map((node) => [node, nextId()]));
  const parents = nodes.map((node) => (node.getParentNode() ? (frameOf.get(node.getParentNode()) as Id) - 1 : undefined));
  if (cutCycles(parents).length) reading.notice(msg('a loop of parents was cut.'));
  const bare = nodes.map((node, place): Frame => {
    const parent = parents[place];
    return {
      id: place + 1,
      name: node.getName(),
      parent: parent === undefined ? null : parent + 1,
      matrix: node.getMatrix().map((value) => Number(value) || 0),
      meshes: [],
    };
  });

  const leftOut = new Set(json.extensionsUsed?.filter((name) => !READ_EXTENSIONS.includes(name)));
  if (root.listCameras().length) leftOut.add(t('cameras'));
  const images = new EmbeddedImages();
  const materials = new Map<GltfMaterial | null, Material>();
  const context: MeshContext = {
    reading,
    leftOut,
    materialOf(primitive) {
      const source = primitive.getMaterial();
      const material = materials.get(source) ?? readMaterial(source, nextId(), images, leftOut);
      materials.set(source, material);
      return material.id;
    },
  };
  const jointsOf = (skin: Skin): Parameters<typeof readMesh>[2] => {
    const given = skin.getInverseBindMatrices();
    const offsets = given ? valuesOf(given) : [];
    return skin.listJoints().map((joint, at) => ({
      frame: frameOf.get(joint) as Id,
      frameName: '',
      offset: offsets.length >= at * 16 + 16 ? matrixAt(offsets, at * 16) : IDENTITY,
    }));
  };

  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const elsewhere = new Set<Node>();
  for (const other of root.listScenes()) if (other !== scene) other.traverse((node) => elsewhere.add(node));
  if (elsewhere.size) scene.traverse((node) => elsewhere.delete(node));
  if (elsewhere.size) leftOut.add(t('the meshes of other scenes'));

  const meshes: Mesh[] = [];
  const rigid = [new Map<GltfMesh, Mesh>(), new Map<GltfMesh, Mesh>()];
  const frames = bare.map((frame, place) => {
    const [source, skin] = [nodes[place].getMesh(), nodes[place].getSkin()];
    if (!source || elsewhere.has(nodes[place])) return frame;
    const mirrored = !skin && determinant(restWorlds(bare)(frame.id)) < 0;
    let mesh = skin ? undefined : rigid[Number(mirrored)].get(source);
    if (!mesh) {
      mesh = readMesh(source, nextId(), skin ? jointsOf(skin) : undefined, context);
      if (mirrored) mesh = reverseFaces(mesh);
      if (!skin) rigid[Number(mirrored)].set(source, mesh);
      if (mesh.corners.length) meshes.push(mesh);
    }
    return mesh.corners.length ? { ...frame, meshes: [mesh.id] } : frame;
  });

  const clips = root.listAnimations().map((animation) => readClip(animation, nextId(), frameOf));
  if (leftOut.size) reading.notice(msg('left out: {{features}}.'), undefined, { features: [...leftOut].join('; ') });
  return {
    frames,
    meshes,
    materials: [...materials.values()],
    clips: clips.filter(({ tracks }) => tracks.length),
    images: images.byPath,
  };
}
