import { expect, test } from 'vitest';
import { instancesOf, restWorlds } from '../../model/hierarchy';
import { translation } from '../../model/matrix';
import { worldPositions } from '../../model/posed';
import { named, open, plain, X_HEADER, xMatrix, xTriangle } from '../../testing/models';
import { moveMeshVertices, moveParts, moversOf } from './move-parts';

const skinned = (name, bone) => xTriangle(`SkinWeights { "${bone}"; 3; 0,1,2; 1,1,1; ${xMatrix()} }`, name);
const SCENE = `${X_HEADER} Frame Root { FrameTransformMatrix { 0,2,0,0, -2,0,0,0, 0,0,2,0, 1,0,0,1;; } Frame Shared { } Frame Own { }
  Frame Pair { ${xTriangle('', 'left')} ${xTriangle('', 'right')} } Frame Holder { ${xTriangle('', 'alone')} } }
  ${skinned('coat', 'Shared')} ${skinned('hat', 'Shared')} ${skinned('figure', 'Own')}`;
const placesIn = (model) =>
  Object.fromEntries(instancesOf(model).map((each) => [each.mesh.name, plain(worldPositions(each, restWorlds(model.frames)))]));
const STEP = translation([10, 0, 0]);

test.each([
  ['left', false],
  ['alone', true],
  ['hat', false],
  ['figure', true],
])('moving the mesh "%s" moves no other', async (name, byFrames) => {
  const model = await open(SCENE);
  const movers = moversOf(model, [named(model.meshes, name).id]);
  const before = placesIn(model);
  expect(placesIn(moveParts(model, movers, STEP, restWorlds(model.frames)))).toEqual({
    ...before,
    [name]: before[name].map((value, at) => value + (at % 3 ? 0 : 10)),
  });
  expect(movers.frames.length > 0).toBe(byFrames);
});

test('a moved vertex moves in its vertex animation too', async () => {
  const still = await open(X_HEADER + xTriangle());
  const [instance] = instancesOf(still);
  const track = { mesh: instance.mesh.id, times: Float64Array.of(0), positions: [new Float64Array(9).fill(1)] };
  const model = { ...still, clips: [{ id: 99, name: '', ticksPerSecond: 1, tracks: [], vertexTracks: [track] }] };
  const { clips } = moveMeshVertices(model, instance, Uint32Array.of(1), STEP, restWorlds([]));
  expect(plain(clips[0].vertexTracks[0].positions[0])).toEqual([1, 1, 1, 11, 1, 1, 1, 1, 1]);
});
