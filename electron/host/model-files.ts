import { stat } from 'node:fs/promises';
import { z } from 'zod';
import { ModelError } from '../../shared/formats/errors';
import { isModelPath, type ModelFileHost } from '../../shared/host';
import { t } from '../../shared/language/translate';
import type { ArgumentSchemas } from './arguments';
import { checkNotSample, checkNotSource, readResource, readWholeFile, writeAtomically } from './files';

function checkIsModel(path: string): void {
  if (!isModelPath(path)) throw new ModelError(t('this is not a .x, .ase, .glb or .gltf file.'));
}

function stampOf(path: string): Promise<string | null> {
  checkIsModel(path);
  return stat(path, { bigint: true }).then(
    ({ mtimeNs, size }) => `${mtimeNs} ${size}`,
    () => null,
  );
}

export function createModelFileHost(samplesFolder: string): ModelFileHost {
  return {
    async readModel(path) {
      // The stamp comes first, so that a change made during the reading is still noticed.
      const stamp = (await stampOf(path)) ?? '';
      return { stamp, bytes: await readWholeFile(path) };
    },
    readResource,
    modelStamp: async (path) => stampOf(path),
    async writeModel(path, bytes, { source, stamp }) {
      const found = await stampOf(path);
      checkNotSample(path, samplesFolder);
      if (source) await checkNotSource(path, source);
      if (stamp !== undefined && found !== null && found !== stamp) return null;
      await writeAtomically(path, bytes);
      return (await stampOf(path)) ?? '';
    },
  };
}

const text = z.string();

export const MODEL_FILE_ARGUMENTS: ArgumentSchemas<ModelFileHost> = {
  readModel: z.tuple([text]),
  readResource: z.tuple([text, text]),
  modelStamp: z.tuple([text]),
  writeModel: z.tuple([text, z.instanceof(Uint8Array), z.object({ source: text.optional(), stamp: text.optional() })]),
};
