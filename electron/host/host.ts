import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { z } from 'zod';
import { ModelError } from '../../shared/formats/errors';
import type { Host, HostReply } from '../../shared/host';
import { LANGUAGES, type Language, setLanguage } from '../../shared/language/languages';
import { t } from '../../shared/language/translate';
import { isImagePath } from '../../shared/model/texture-path';
import { withChange } from '../../shared/options';
import type { ArgumentSchemas } from './arguments';
import { exists, placeImage, readWholeFile, reasonOf } from './files';
import { listFolder } from './folders';
import { createModelFileHost, MODEL_FILE_ARGUMENTS } from './model-files';
import { OptionsFile } from './options-file';
import { createPictureHost, PICTURE_ARGUMENTS } from './pictures';
import { createRecoveryHost, RECOVERY_ARGUMENTS } from './recovery';
import { SESSION_ARGUMENTS } from './session/session-arguments';
import { createSessionHost } from './session/session-host';
import { imageStamp, TextureFinder } from './textures';

export interface HostSetup {
  readonly configFolder: string;
  readonly samplesFolder: string;
  /** Files to open at start. The host empties the list as it hands them over. */
  readonly files: string[];
}

const SAMPLES = ['duck.x', 'windmill.ase'];
const MOST_RECENT = 10;

export function createHost({ configFolder, samplesFolder, files }: HostSetup): Host {
  const options = new OptionsFile(configFolder);
  return {
    ...createModelFileHost(samplesFolder),
    ...createRecoveryHost(configFolder),
    ...createPictureHost(samplesFolder),
    ...createSessionHost(),
    options: () => options.load(),
    async startup() {
      const samples = SAMPLES.map((name) => join(samplesFolder, name));
      return { notices: [...options.notices], files: files.splice(0), samples, home: homedir() };
    },
    setLanguage,
    findImage: (modelPath, spellings, chosenFolders) => new TextureFinder(modelPath, chosenFolders).find(spellings),
    async readImage(path) {
      if (!isImagePath(path)) throw new ModelError(t('this is not an image.'));
      return readWholeFile(path);
    },
    imageStamps: (handles) => Promise.all(handles.map(imageStamp)),
    placeImage,
    relativePath: async (modelPath, imagePath) => relative(dirname(modelPath), imagePath).replaceAll('\\', '/'),
    exists,
    listFolder,
    async changeOptions(change) {
      await options.update((old) => withChange(old, change));
    },
    async noteRecent(path, keep) {
      const changed = await options.update((old) => ({
        ...old,
        recent: [...(keep ? [path] : []), ...old.recent.filter((each) => each !== path)].slice(0, MOST_RECENT),
      }));
      return changed.recent;
    },
  };
}

const text = z.string();
const bytes = z.instanceof(Uint8Array);
const fields = z.record(text, z.unknown()).optional();

const ARGUMENTS: ArgumentSchemas<Host> = {
  ...MODEL_FILE_ARGUMENTS,
  ...RECOVERY_ARGUMENTS,
  ...PICTURE_ARGUMENTS,
  ...SESSION_ARGUMENTS,
  readImage: z.tuple([text]),
  options: z.tuple([]),
  startup: z.tuple([]),
  setLanguage: z.tuple([z.enum(Object.keys(LANGUAGES) as Language[])]),
  findImage: z.tuple([text.nullable(), z.array(bytes).max(16), z.array(text)]),
  imageStamps: z.tuple([z.array(bytes)]),
  placeImage: z.tuple([text, text, bytes]),
  relativePath: z.tuple([text, text]),
  exists: z.tuple([text]),
  listFolder: z.tuple([text]),
  changeOptions: z.tuple([
    z.object({
      export: fields,
      view: fields,
      layout: fields,
      window: fields,
      settings: z.record(text, z.record(text, z.unknown())).optional(),
    }),
  ]),
  noteRecent: z.tuple([text, z.boolean()]),
};

const callSchema = z.object({ method: z.enum(Object.keys(ARGUMENTS) as (keyof Host)[]), args: z.array(z.unknown()) });

/** Answers a call from the renderer, which is checked first. It never throws. */
export async function answer(host: Host, call: unknown): Promise<HostReply> {
  try {
    const { method, args } = callSchema.parse(call);
    const run = host[method] as (...checked: unknown[]) => Promise<unknown>;
    return { value: await run(...ARGUMENTS[method].parse(args)) };
  } catch (error) {
    return { error: error instanceof z.ZodError ? 'the request is malformed.' : reasonOf(error) };
  }
}
