import fc from 'fast-check';
import { DEFAULT_MATERIAL } from '../model/material';
import type { Mesh } from '../model/mesh';
import { EMPTY_MODEL, type Model } from '../model/model';
import { compose, NO_ROTATION } from '../model/transform';

/** Multiples of 1/64, which every float width holds exactly. */
const number = (least: number, most: number) => fc.integer({ min: least * 64, max: most * 64 }).map((value) => value / 64);
const list = <Value>(each: fc.Arbitrary<Value>, length: number) => fc.array(each, { minLength: length, maxLength: length });
const floats = (length: number, least = -4, most = 4) =>
  list(number(least, most), length).map((values) => Float64Array.from(values));
const vector = (least: number, most: number) => fc.tuple(number(least, most), number(least, most), number(least, most));
const rotation = fc
  .tuple(number(-1, 1), number(-1, 1), number(-1, 1), number(0.5, 1))
  .map((q) => q.map((value) => value / Math.hypot(...q)) as typeof q);
const matrix = fc
  .record({
    position: vector(-4, 4),
    rotation,
    scale: vector(0.5, 2),
    scaleAxis: fc.oneof(fc.constant(NO_ROTATION), rotation),
    mirrored: fc.integer({ min: 0, max: 4 }),
  })
  .map(({ mirrored, scale, ...rest }) =>
    compose({ ...rest, scale: mirrored ? scale : [-scale[0], scale[1], scale[2]] }).map(Math.fround),
  );
const word = fc.constantFrom('Arm', 'bone', '顔', '表', 'Würfel', '머리');

const [MESH_IDS, MATERIAL_IDS, CLIP_IDS] = [100, 200, 300];

function mesh(id: number, frames: number, materials: number): fc.Arbitrary<Mesh> {
  return fc
    .tuple(fc.integer({ min: 3, max: 8 }), fc.array(fc.integer({ min: 3, max: 5 }), { minLength: 1, maxLength: 5 }))
    .chain(([vertices, sizes]) => {
      const faceStarts = Uint32Array.from([0, ...sizes], (_, face) => sizes.slice(0, face).reduce((sum, size) => sum + size, 0));
      const indices = (length: number, below: number) =>
        list(fc.nat(below - 1), length).map((values) => Uint32Array.from(values));
      const attribute = (meaning: string, width: number, values: fc.Arbitrary<Float64Array>, own?: fc.Arbitrary<Uint32Array>) =>
        fc.option(
          fc.record({
            meaning: fc.constant(meaning),
            set: fc.constant(0),
            width: fc.constant(width),
            values,
            indices: own ?? fc.constant(undefined),
          }),
        );
      const bone = fc.record({
        frame: fc.integer({ min: 1, max: frames }),
        frameName: fc.constant(''),
        offset: matrix,
        vertices: fc
          .shuffledSubarray([...Array(vertices).keys()], { minLength: 2, maxLength: 2 })
          .map((values) => Uint32Array.from(values)),
        weights: floats(2, 0.25, 1),
      });
      return fc.record({
        id: fc.constant(id),
        name: word.map((name) => `${name}_${id}`),
        positions: floats(vertices * 3),
        faceStarts: fc.constant(faceStarts),
        corners: indices(faceStarts[sizes.length], vertices),
        attributes: fc
          .tuple(
            attribute('normal', 3, floats(6, 0.25, 1), indices(faceStarts[sizes.length], 2)),
            attribute('uv', 2, floats(vertices * 2)),
            attribute('colour', 4, floats(vertices * 4, 0, 1)),
          )
          .map((attributes) => attributes.filter(Boolean)),
        materials: fc.shuffledSubarray(
          Array.from({ length: materials }, (_, at) => MATERIAL_IDS + at),
          { minLength: 1 },
        ),
        faceMaterials: indices(sizes.length, 3),
        skin: fc.option(fc.array(bone, { minLength: 1, maxLength: 6 }), { nil: undefined, freq: 2 }),
      }) as fc.Arbitrary<Mesh>;
    });
}

function clip(id: number, frames: number) {
  const keys = (value: fc.Arbitrary<readonly number[]>) =>
    fc.option(
      fc.tuple(fc.integer({ min: 1, max: 29 }), list(value, 3)).map(([middle, values]) => ({
        times: Float64Array.of(0, middle, 30),
        values: Float64Array.from(values.flat(), Math.fround),
      })),
      { nil: undefined },
    );
  const track = (frame: number) =>
    fc
      .record({
        frame: fc.constant(frame),
        frameName: fc.constant(''),
        position: keys(vector(-4, 4)),
        rotation: keys(rotation),
        scale: fc.constant(undefined),
      })
      .filter((each) => !!(each.position || each.rotation));
  const tracks = fc
    .subarray(
      Array.from({ length: frames }, (_, at) => at + 1),
      { minLength: 1 },
    )
    .chain((ids) => fc.tuple(...ids.map(track)));
  return fc.record({ id: fc.constant(id), name: fc.constant(`Clip${id}`), ticksPerSecond: fc.constantFrom(24, 30), tracks });
}

/** Small documents with polygons, shear, mirrors, instances, skins and clips. */
export const randomModel: fc.Arbitrary<Model> = fc
  .tuple(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 3 }), fc.nat(2))
  .chain(([frames, meshes, materials, clips]) => {
    const each = <Value>(count: number, make: (at: number) => fc.Arbitrary<Value>) =>
      fc.tuple(...Array.from({ length: count }, (_, at) => make(at)));
    return fc.record({
      frames: each(frames, (at) =>
        fc.record({
          id: fc.constant(at + 1),
          name: word.map((name) => `${name}_${at}`),
          parent: fc.nat(at).map((parent) => parent || null),
          matrix,
          meshes: fc.subarray(Array.from({ length: meshes }, (_, mesh) => MESH_IDS + mesh)),
        }),
      ),
      meshes: each(meshes, (at) => mesh(MESH_IDS + at, frames, materials)),
      materials: each(materials, (at) =>
        fc.tuple(word, vector(0, 1), fc.boolean()).map(([name, diffuse, textured]) => ({
          ...DEFAULT_MATERIAL,
          id: MATERIAL_IDS + at,
          name: `${name}_m${at}`,
          diffuse,
          maps: textured ? [{ slot: 'diffuse', path: `art\\${name}\\a.bmp` }] : [],
        })),
      ),
      clips: each(clips, (at) => clip(CLIP_IDS + at, frames)),
    });
  })
  .map((parts) => ({ ...EMPTY_MODEL, ...parts }));
