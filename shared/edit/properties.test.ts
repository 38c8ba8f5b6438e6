import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edit, redo, showDocument, undo, useDocument } from '../../renderer/state/document';
import { instancesOf, restWorlds } from '../model/hierarchy';
import { IDENTITY, translation } from '../model/matrix';
import { faceCount, vertexCount } from '../model/mesh';
import { boundsOf } from '../model/posed';
import { isSkinned } from '../model/skin';
import { compose, NO_ROTATION } from '../model/transform';
import { counting } from '../model/vertices';
import { difference } from '../testing/content';
import { ARM_X, CRANE_ASE, open, plain, through, write } from '../testing/models';
import { poseDifference } from '../testing/poses';
import { randomModel } from '../testing/random-model';
import { changeMeshes } from './mesh/change-meshes';
import { assignMaterial, moveVertices, setColours } from './mesh/elements';
import { operate } from './operations';
import { rename } from './rename';
import { deleteParts } from './scene/delete-parts';
import { duplicate } from './scene/duplicate';
import { insertModel } from './scene/insert-model';
import { keepOnly } from './scene/keep-only';
import { addFrame, reparent } from './scene/reparent';
import { setFrameMatrix } from './scene/set-frame-matrix';
import { withoutShared, withShared } from './sharing';

const SAMPLES = [await open(ARM_X), await open(CRANE_ASE)];

/** Documents that were read from a file carry its leftovers, so each kind is tried. */
const source = fc.tuple(fc.oneof(randomModel, randomModel, fc.constantFrom(...SAMPLES)), fc.constantFrom(undefined, 'x', 'ase'));
const opened = ([model, format]) => (format ? through(model, { format }) : model);

const done = async (model, operation, ids = []) => (await operate({ model, ids }, operation)).model;
const one = (parts, n) => parts[n % parts.length];
const idOf = (parts, n) => one(parts, n)?.id ?? null;
const idsOf = (parts, n) => parts.filter((_, at) => (n >> (at % 8)) & 1).map(({ id }) => id);
const some = (count, n) => counting(count).filter((at) => (n >> (at % 8)) & 1);
const nodes = (model) => [...model.frames, ...model.meshes];
const parts = (model) => [...nodes(model), ...model.materials, ...model.clips];
const elementsOf = (mesh, n) =>
  n % 2 ? { kind: 'faces', indices: some(faceCount(mesh), n) } : { kind: 'vertices', indices: some(vertexCount(mesh), n) };
const matrixOf = (n) =>
  compose({ position: [n % 3, 1, -2], rotation: [0.6, 0, 0, 0.8], scale: [1, n % 2 ? 2 : 1, 1], scaleAxis: NO_ROTATION });
const onMesh = (change) => (model, a, b) =>
  model.meshes.length ? changeMeshes(model, [idOf(model.meshes, a)], (mesh) => ({ mesh: change(mesh, b, model) })).model : model;
const onElements = (operation) => (model, a, b) =>
  model.meshes.length ? done(model, operation(one(model.meshes, a), b), [idOf(model.meshes, a)]) : model;

/** Each takes two numbers, from which it works out what to change. */
const EDITS = {
  ...Object.fromEntries(
    [
      ['weld'],
      ['weld', 1.5],
      ['recomputeNormals', 40],
      ['flipFaces'],
      ['flipV'],
      ['triangulate'],
      ['merge'],
      ['splitByMaterial'],
      ['splitToVertices', 5],
      ['optimise'],
      ['simplify', 0.5],
      ['limitWeights', 1],
      ['fillWeights'],
      ['dropMissingBones'],
      ['dropDegenerateFaces'],
      ['zeroNonFinite'],
      ['scale', 2.5],
      ['turn', 0, 1],
      ['mirror', 1],
      ['centre'],
      ['ground'],
      ['mergeMaterials'],
      ['cutAbsolutePaths'],
      ['cleanNames', 'd3dx'],
      ['dropStrayTracks'],
    ].map((operation) => [operation.join(' '), (model, a) => done(model, operation, idsOf(model.meshes, a))]),
  ),
  applyTransforms: (model, a) => done(model, ['applyTransforms'], idsOf(model.frames, a)),
  deleteElements: onElements((mesh, n) => ['deleteElements', elementsOf(mesh, n)]),
  flipSome: onElements((mesh, n) => ['flipFaces', some(faceCount(mesh), n)]),
  reparent: (model, a, b) => reparent(model, idsOf(nodes(model), a), b % 4 ? idOf(model.frames, b) : null),
  addFrame: (model, a) => addFrame(model, idOf(model.frames, a), 'New'),
  duplicate: (model, a) => duplicate(model, idsOf(parts(model), a)).model,
  deleteParts: (model, a) => deleteParts(model, [idOf(parts(model), a) ?? 1]),
  rename: (model, a, b) => rename(model, idOf(parts(model), a), one(['Lower', 'Jib', 'a b', ''], b)),
  insertModel: (model, a, b) => insertModel(model, one(SAMPLES, b), idOf(model.frames, a), 'Prop').model,
  keepOnly: (model, a) => keepOnly(model, idsOf(nodes(model), a)),
  setFrameMatrix: (model, a, b) => setFrameMatrix(model, idOf(model.frames, a), matrixOf(b)),
  moveVertices: onMesh((mesh, n, model) => {
    const { frame } = instancesOf(model).find((each) => each.mesh === mesh);
    return moveVertices(mesh, some(vertexCount(mesh), n), translation([1, 0, 2]), frame, restWorlds(model.frames));
  }),
  setColours: onMesh((mesh, n) => setColours(mesh, elementsOf(mesh, n), [1, 0.5, 0])),
  assignMaterial: onMesh((mesh, n, { materials }) => {
    const usable = materials.filter(({ subMaterials }) => !subMaterials);
    return usable.length ? assignMaterial(mesh, some(faceCount(mesh), n), idOf(usable, n), usable[0].id) : mesh;
  }),
};
const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(255), fc.nat(255)), {
  minLength: 1,
  maxLength: 7,
});

function expectWhole(model) {
  const ids = parts(model).map(({ id }) => id);
  const named = [
    ...model.frames.flatMap(({ parent, meshes }) => [parent, ...meshes]),
    ...model.meshes.flatMap(({ materials, skin = [] }) => [...materials, ...skin.map(({ frame }) => frame)]),
    ...model.materials.flatMap(({ subMaterials = [] }) => subMaterials),
    ...model.clips.flatMap(({ tracks }) => tracks.map(({ frame }) => frame)),
  ];
  expect([new Set(ids).size, named.filter((id) => id !== null && !ids.includes(id))]).toEqual([ids.length, []]);
  for (const mesh of model.meshes) {
    const isBelow = (indices, count) => indices.every((index) => index < count);
    expect(
      [mesh.corners, ...(mesh.skin ?? []).map(({ vertices }) => vertices)].every((each) => isBelow(each, vertexCount(mesh))),
    ).toBe(true);
    for (const { values, width, indices } of mesh.attributes)
      expect(
        indices
          ? indices.length === mesh.corners.length && isBelow(indices, values.length / width)
          : values.length / width === vertexCount(mesh),
      ).toBe(true);
    for (const byFace of [mesh.faceMaterials, mesh.visibleEdges, mesh.smoothing?.faces])
      if (byFace) expect(byFace.length).toBe(faceCount(mesh));
  }
}

test('any edits leave a whole document, and undo to the original', () =>
  fc.assert(
    fc.asyncProperty(source, steps, async (from, edits) => {
      const original = await opened(from);
      const copies = new Map();
      showDocument({ model: original, file: { name: '', home: null, sourcePath: null }, notices: [] });
      let model = original;
      for (const [name, a, b] of edits) {
        copies.set(model, structuredClone(model));
        model = await EDITS[name](model, a, b);
        edit(name, () => model);
        expectWhole(model);
      }
      for (const [step, copy] of copies) expect(difference(copy, step, 0)).toBeUndefined();
      for (const _ of edits) undo();
      expect(useDocument.getState().model).toBe(original);
      for (const _ of edits) redo();
      expect(useDocument.getState().model).toBe(model);
    }),
    { numRuns: 120 },
  ));

test.each(['x', 'ase'])('the result of any edits survives saving as .%s', (format) =>
  fc.assert(
    fc.asyncProperty(source, steps, async (from, edits) => {
      let model = await opened(from);
      for (const [name, a, b] of edits) model = await EDITS[name](model, a, b);
      // .ase has one timeline, and no skins of its own.
      if (format === 'ase') model = { ...model, clips: model.meshes.some(isSkinned) ? [] : model.clips.slice(0, 1) };
      model = { ...model, clips: model.clips.filter(({ tracks }) => tracks.length) };
      const first = await write(model, { format });
      const again = await open(first, { encoding: 'utf-8' });
      expect(poseDifference(model, again, { tolerance: 2e-3, phases: [0, 1] })).toBeUndefined();
      expect(Buffer.from(await write(again)).toString()).toBe(Buffer.from(first).toString());
    }),
    { numRuns: 100 },
  ),
);

const holds = (check) =>
  fc.assert(
    fc.asyncProperty(source, fc.nat(255), async (from, n) => check(await opened(from), n)),
    { numRuns: 25 },
  );

test.each([
  'weld',
  'optimise',
  'splitByMaterial',
  'splitToVertices 5',
  'merge',
  'applyTransforms',
  'mergeMaterials',
  'triangulate',
])('%s changes no pose', (name) =>
  holds(async (model, n) => {
    expect(poseDifference(model, await EDITS[name](model, n), { onlyVertices: name === 'triangulate' })).toBeUndefined();
  }),
);

test.each([
  ['reparenting', EDITS.reparent],
  [
    'deleting a bone',
    (model, n) =>
      deleteParts(
        model,
        idsOf(
          model.frames.filter(
            ({ id, parent, meshes }) => parent && !meshes.length && !model.frames.some((each) => each.parent === id),
          ),
          n,
        ),
      ),
  ],
])('%s changes nothing at rest', (_, change) =>
  holds((model, n) => {
    expect(poseDifference(model, change(model, n, n >> 2), { phases: [] })).toBeUndefined();
  }),
);

test.each([
  [
    ['scale', 0.01],
    [0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 1],
  ],
  [
    ['scale', -2],
    [-2, 0, 0, 0, 0, -2, 0, 0, 0, 0, -2, 0, 0, 0, 0, 1],
  ],
  [
    ['turn', 0, 1],
    [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1],
  ],
  [
    ['turn', 1, -1],
    [0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 1],
  ],
  [['mirror', 2], IDENTITY.with(10, -1)],
])('%j changes every pose alike', (operation, change) =>
  holds(async (model) => {
    expect(poseDifference(model, await done(model, operation), { change })).toBeUndefined();
  }),
);

test('centring and setting on the ground move every pose alike', () =>
  holds(async (model) => {
    const { min, max } = boundsOf(model);
    const [centred, grounded] = [await done(model, ['centre']), await done(model, ['ground'])];
    expect(plain([boundsOf(grounded).min[1]])).toEqual([0]);
    expect(poseDifference(model, grounded, { change: translation([0, -min[1], 0]) })).toBeUndefined();
    expect(
      poseDifference(model, centred, { change: translation(min.map((low, axis) => -(low + max[axis]) / 2)) }),
    ).toBeUndefined();
  }));

test('an edit made on a copy comes back sharing all that it left alone', () =>
  fc.assert(
    fc.asyncProperty(source, steps, async (from, [[name, a, b]]) => {
      const model = await opened(from);
      const copy = structuredClone(model);
      const changed = await EDITS[name](copy, a, b);
      const back = withShared(structuredClone(withoutShared(changed, copy)), model);
      const kept = (after, before) => [
        after === before,
        parts(after).map((part) => parts(before).indexOf(part)),
        after.meshes.map(({ positions }) => before.meshes.findIndex((mesh) => mesh.positions === positions)),
      ];
      expect([difference(changed, back, 0), kept(back, model)]).toEqual([undefined, kept(changed, copy)]);
    }),
  ));

test('the comparison of poses notices a moved vertex, a flipped face and a changed key', async () => {
  const [arm] = SAMPLES;
  for (const other of [
    await open(ARM_X.replace('1;4;1.5', '1;4;1.501')),
    await done(arm, ['flipFaces', Uint32Array.of(1)]),
    await open(ARM_X.replace('15;3;0,3,1', '15;3;0,3.01,1')),
  ])
    expect(poseDifference(arm, other)).toContain('differ');
});
