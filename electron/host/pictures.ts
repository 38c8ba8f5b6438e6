import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { ModelError } from '../../shared/formats/errors';
import { t } from '../../shared/language/translate';
import { isCapturePath, type PictureHost } from '../../shared/pictures';
import type { ArgumentSchemas } from './arguments';
import { checkNotSample, codeOf, writeAtomically } from './files';

export function createPictureHost(samplesFolder: string): PictureHost {
  return {
    async writePicture(path, bytes) {
      if (!isCapturePath(path)) throw new ModelError(t('this is not a .png, .mp4 or .webm file.'));
      checkNotSample(path, samplesFolder);
      await writeAtomically(path, bytes);
    },
    async makeFrameFolder(parent, name) {
      checkNotSample(parent, samplesFolder);
      for (let count = 1; ; count++) {
        const path = join(parent, count === 1 ? name : `${name}_${count}`);
        try {
          await mkdir(path);
          return path;
        } catch (error) {
          if (codeOf(error) !== 'EEXIST') throw error;
        }
      }
    },
  };
}

const plainName = z.string().refine((name) => name === basename(name) && !/^\.*$/.test(name));

export const PICTURE_ARGUMENTS: ArgumentSchemas<PictureHost> = {
  writePicture: z.tuple([z.string(), z.instanceof(Uint8Array)]),
  makeFrameFolder: z.tuple([z.string(), plainName]),
};
