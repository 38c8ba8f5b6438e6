import { expect, test } from 'vitest';
import { ModelError, readModel, summarise, writeModel } from './library';
import { tgaOf } from './testing/images';
import { ARM_X, bytesOf } from './testing/models';

test.each(['x', 'ase', 'glb', 'gltf'])('what is written as %s reads back, from an ArrayBuffer too', async (format) => {
  const { bytes } = await writeModel((await readModel(bytesOf(ARM_X))).model, { format });
  expect(summarise((await readModel(bytes.slice().buffer)).model).counts.triangles).toBe(3);
});

test('textures are fetched by their path, and come back as images or as losses', async () => {
  const { model } = await readModel(bytesOf(ARM_X));
  const readTexture = async (path) => (path === 'C:\\art\\skin.bmp' ? tgaOf([[[1, 2, 3, 255]]]) : undefined);
  expect([...(await writeModel(model, { format: 'x', textures: 'png', readTexture })).images.keys()]).toEqual(['skin.png']);
  expect((await writeModel(model, { format: 'glb' })).losses).toContainEqual(expect.stringContaining('skin.bmp'));
});

test('a bad file is a ModelError, and a wrong call a TypeError', async () => {
  const { model } = await readModel(bytesOf(ARM_X));
  await expect(readModel(bytesOf('junk'))).rejects.toThrow(ModelError);
  await expect(readModel('arm.x')).rejects.toThrow("takes a file's bytes");
  await expect(writeModel(model, {})).rejects.toThrow('format must be one of x, ase, glb, gltf');
  await expect(writeModel(model, { format: 'x', xFormat: 'bin' })).rejects.toThrow(TypeError);
});
