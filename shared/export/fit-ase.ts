import { matrixKeys } from '../animation/bake';
import { partKeysOf } from '../animation/sample';
import { withTickRate } from '../edit/clip/retime-clip';
import { smoothingFromNormals } from '../edit/mesh/smoothing-from-normals';
import { addMissingFrames } from '../edit/scene/add-missing-frames';
import { slotsOf } from '../formats/ase/materials';
import { parentFinder } from '../formats/ase/parents';
import { CLIP_NAME, MAX_TICKS_PER_FRAME, MAX_TICKS_PER_SECOND } from '../formats/ase/read-clip';
import { listedMaterials } from '../formats/ase/write';
import { listed } from '../formats/errors';
import { msg, t } from '../language/translate';
import { appearance } from '../model/appearance';
import { type Clip, keyTimes, ticksPerFrame } from '../model/clip';
import { fanTriangles } from '../model/faces';
import { groupBy, hierarchyOf, type Instance, instancesOf, restWorlds } from '../model/hierarchy';
import { DEFAULT_MATERIAL, type Material } from '../model/material';
import { determinant, IDENTITY, invert, invertible, type Matrix, matrixAt } from '../model/matrix';
import { attributeOf, type Mesh, vertexCount } from '../model/mesh';
import { byId, type Frame, type Id, idSource, type Model } from '../model/model';
import { withNormals } from '../model/normals';
import { worldMesh } from '../model/posed';
import { isSkinned } from '../model/skin';
import { compact, firstEquals, pick, renumberVertices, splitVertices } from '../model/vertices';
import { onOneTimeline } from './apply-target';
import { listExtraAttributes, listOtherFaces, listUnknownXObjects } from './foreign-data';
import { NameBook, quotable, Renamings } from './names';
import type { Losses } from './options';
import type { Target } from './targets';

/** Turns the model into one that the `.ase` writer can write as it stands. */
export function fitToAse(source: Model, target: Target | undefined, losses: Losses): Model {
  listUnknownXObjects(source, losses);
  listExtraAttributes(source, losses);
  if (source.ase && source.clips.length === 1 && source.clips[0].name !== CLIP_NAME)
    losses.add(t("The clip's name is left out: .ase has one nameless timeline."));
  const joined = withUsableRests(onOneTimeline(addMissingFrames(source), losses), losses);
  const model = withMaterialGroups({
    ...withOneMeshPerFrame(joined, target, losses),
    materials: joined.materials.map((material) => asAseMaterial(material, losses)),
    clips: joined.clips.map((clip) => asAseClip(clip, !!source.ase)),
  });
  return withAseNames(model.ase ? model : { ...model, frames: hierarchyOf(model.frames).order }, losses);
}

/**
 * Vertices are written in the world, so a frame scaled to nothing at rest would lose them. A frame
 * mirrored at rest has positive scale keys read as mirrored. Both rest at the scale of a key instead.
 */
function withUsableRests(model: Model, losses: Losses): Model {
  const [clip] = model.clips;
  if (!clip) return model;
  const tracks = groupBy(clip.tracks, ({ frame }) => frame);
  const isFlat = (matrix: Matrix): boolean => invertible(matrix) !== matrix;
  const rescaled: string[] = [];
  const frames = model.frames.map((frame) => {
    if (!isFlat(frame.matrix) && determinant(frame.matrix) > 0) return frame;
    const { scale, scaleAxis } = partKeysOf(tracks.get(frame.id) ?? []);
    if (!scale) return frame;
    const { values } = matrixKeys({ scale, scaleAxis }, frame.matrix, scale.times);
    const key = scale.times.findIndex((_, at) => !isFlat(matrixAt(values, at * 16)));
    if (key < 0 || !(isFlat(frame.matrix) || determinant(values) > 0)) return frame;
    rescaled.push(frame.name);
    return { ...frame, matrix: matrixAt(values, key * 16) };
  });
  if (rescaled.length)
    losses.add(
      t("Frames that are flat or mirrored at rest, and not in their keys, rest at a key's scale: {{names}}.", {
        names: listed(rescaled),
      }),
    );
  const flat = frames.filter(({ matrix }) => isFlat(matrix)).map(({ name }) => name);
  if (flat.length)
    losses.add(
      t('.ase cannot hold a scale of 0 at rest, so motion at and below these may differ: {{names}}.', { names: listed(flat) }),
    );
  return rescaled.length ? { ...model, frames } : model;
}

function asAseClip(clip: Clip, fromAse: boolean): Clip {
  const fits =
    Number.isInteger(clip.ticksPerSecond / ticksPerFrame(clip)) && keyTimes(clip).every((times) => times.every(Number.isInteger));
  if (fromAse && fits) return clip;
  const step = (ticksPerFrame(clip) * MAX_TICKS_PER_SECOND) / clip.ticksPerSecond;
  return {
    ...withTickRate(clip, MAX_TICKS_PER_SECOND),
    ticksPerFrame: MAX_TICKS_PER_SECOND % step === 0 && Number.isInteger(step) ? step : MAX_TICKS_PER_FRAME,
  };
}

function withOneMeshPerFrame(model: Model, target: Target | undefined, losses: Losses): Model {
  const nextId = idSource(model);
  const holders = new Map<Id | null, Id>();
  const added: Frame[] = [];
  const seen = new Set<Id>();
  const meshes = instancesOf(model).map((instance) => {
    const { mesh, frame } = instance;
    const id = seen.has(mesh.id) ? nextId() : mesh.id;
    seen.add(mesh.id);
    const holder = byId(model.frames).get(frame ?? 0);
    if (holder && !holders.has(frame) && !holder.light && !holder.camera && !holder.shape) holders.set(frame, id);
    else added.push({ id: nextId(), name: mesh.name || holder?.name || 'Mesh', parent: frame, matrix: IDENTITY, meshes: [id] });
    if (mesh.ase && mesh.name) losses.add(t("A mesh's own name is left out: in .ase it goes by its frame's."));
    return { ...(mesh.ase ? mesh : asAseMesh(instance, model, target, losses)), id };
  });
  const frames = model.frames.map((frame) => ({ ...frame, meshes: holders.has(frame.id) ? [holders.get(frame.id) as Id] : [] }));
  return { ...model, frames: [...frames, ...added], meshes };
}

/** Triangles in world space, welded, since `.ase` parts normals and UVs by indices of their own. */
function asAseMesh(instance: Instance, model: Model, target: Target | undefined, losses: Losses): Mesh {
  if (isSkinned(instance.mesh))
    losses.add(t('Skin weights are left out: skinned meshes stay in their rest pose while their bones move.'));
  listOtherFaces(instance.mesh, losses);
  const colours = attributeOf(instance.mesh, 'colour');
  if (colours?.width === 4 && colours.values.some((value, at) => at % 4 === 3 && value < 1))
    losses.add(t('The alpha of vertex colours is left out.'));
  const worldOf = restWorlds(model.frames);
  const placed = withNormals(fanTriangles(worldMesh(instance, worldOf)));
  const mesh = {
    ...placed,
    offset: invert(worldOf(instance.frame)),
    attributes: placed.attributes.map((each) => ({ ...each, indices: each.indices ?? placed.corners })),
  };
  const { kept, indices } = compact(pick(firstEquals(mesh.positions, 3), mesh.corners), vertexCount(mesh));
  const welded = mesh.smoothing ? mesh : renumberVertices(mesh, kept, indices).mesh;
  const smoothed = { ...welded, smoothing: welded.smoothing ?? smoothingFromNormals(welded) };
  return target?.oneNormalPerVertex ? splitVertices(smoothed, ({ meaning }) => meaning === 'normal').mesh : smoothed;
}

function asAseMaterial(material: Material, losses: Losses): Material {
  const { emissive } = material;
  if (Math.max(...emissive) - Math.min(...emissive) > 1e-3)
    losses.add(t('Emissive colours become a grey level of self-illumination.'));
  if (material.specularLevel !== undefined) return material;
  const { alpha, diffuse, texture, sphereMap } = appearance(material);
  if (sphereMap) losses.add(t('Sphere maps are left out.'));
  if (texture && diffuse.some((value) => value < 0.99))
    losses.add(t('In .ase a texture replaces the diffuse colour, and so loses its tint.'));
  const bump = material.maps.filter(({ slot }) => slot === 'bump');
  return { ...material, alpha, specularLevel: 1, maps: [...(texture ? [{ slot: 'diffuse', path: texture }] : []), ...bump] };
}

/** A node names one material, so a mesh with several gets a Multi/Sub-Object material of its own copies. */
function withMaterialGroups(model: Model): Model {
  const nextId = idSource(model);
  const materials = [...model.materials];
  const known = new Map(
    listedMaterials(materials)
      .map(({ id }) => slotsOf(id, model.materials))
      .map((slots) => [slots.join(), slots]),
  );
  const alone = new Set(model.meshes.filter((mesh) => known.has(mesh.materials.join())).flatMap((mesh) => mesh.materials));
  const copied = new Set<Id>();
  const meshes = model.meshes.map((mesh) => {
    const key = mesh.materials.join();
    if (key && !known.has(key)) {
      const subs = mesh.materials.map((id) => ({ ...(byId(model.materials).get(id) as Material), id: nextId() }));
      const subMaterials = subs.map(({ id }) => id);
      materials.push({ ...DEFAULT_MATERIAL, id: nextId(), name: `Group_${known.size + 1}`, specularLevel: 1, subMaterials });
      for (const sub of subs) materials.push(sub);
      for (const id of mesh.materials) copied.add(id);
      known.set(key, subMaterials);
    }
    return key ? { ...mesh, materials: known.get(key) as Id[] } : mesh;
  });
  const grouped = new Set(model.materials.flatMap(({ subMaterials }) => subMaterials ?? []));
  return { ...model, meshes, materials: materials.filter(({ id }) => alone.has(id) || grouped.has(id) || !copied.has(id)) };
}

/** Parents and bones go by name, so a name has to lead back to its own node. */
function withAseNames(model: Model, losses: Losses): Model {
  const renamings = new Renamings();
  const names = model.frames.map(({ name }) => quotable(name));
  const places = new Map(model.frames.map(({ id }, place) => [id, place]));
  const find = parentFinder(names);
  const unclear = new Set(
    model.frames.flatMap(({ parent }, place) =>
      parent !== null &&
      (!names[places.get(parent) as number] || find(names[places.get(parent) as number], place) !== places.get(parent))
        ? parent
        : [],
    ),
  );
  const firstPlaces = new Map(names.map((name, place): [string, number] => [name.toUpperCase(), place]).reverse());
  const isRepeat = (place: number): boolean => firstPlaces.get(names[place].toUpperCase()) !== place;
  for (const { frame } of model.meshes.flatMap((mesh) => mesh.skin ?? []))
    if (frame !== null && isRepeat(places.get(frame) as number)) unclear.add(frame);

  const book = new NameBook();
  for (const name of names) book.reserve(name);
  const frames = model.frames.map((frame, place) => {
    const needsOwn = unclear.has(frame.id) || (!frame.ase && frame.targetOf === undefined && (!names[place] || isRepeat(place)));
    return { ...frame, name: renamings.note(frame.name, needsOwn ? book.unique(names[place] || 'Node') : names[place]) };
  });
  const text = (value: string): string => renamings.note(value, quotable(value));
  const materials = model.materials.map((material) => ({
    ...material,
    name: text(material.name),
    maps: material.maps.map((map) => ({ ...map, path: text(map.path) })),
  }));
  renamings.list(losses, msg('Names that .ase cannot hold, or tell apart, are changed: {{changes}}.'));
  return { ...model, frames, materials };
}
