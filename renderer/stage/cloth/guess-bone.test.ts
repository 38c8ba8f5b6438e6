import { describe, expect, it } from 'vitest';
import { guessCapeBone } from './guess-bone';

describe("the cape's bone", () => {
  it.each([
    [['Bip01 Spine', 'Bip01 Neck', 'Bip01 Head'], 1],
    [['右手首', '左足首', '上半身', '首'], 3],
    [['손목', '척추', '목'], 2],
    [['hips', 'CHEST'], 1],
    [['wheel'], null],
  ])('is guessed among %j', (names, expected) => {
    const frames = names.map((name, id) => ({ id, name }));
    expect(guessCapeBone({ frames, meshes: [{ skin: frames.map(({ id }) => ({ frame: id })) }], clips: [] })).toBe(expected);
  });

  it('is never a frame that only holds a mesh', () => {
    expect(guessCapeBone({ frames: [{ id: 1, name: 'Body' }], meshes: [], clips: [] })).toBeNull();
  });
});
