// A model's way from the host's tab to a guest's.
import { ModelError } from '../../../shared/formats/errors';
import { inMebibytes } from '../../../shared/formats/limits';
import { t, tn } from '../../../shared/language/translate';
import { texturePaths } from '../../../shared/model/appearance';
import type { Model } from '../../../shared/model/model';
import { fileName } from '../../../shared/model/texture-path';
import type { Work } from '../../../shared/recovery/recovery';
import type { Parcel } from '../../../shared/session/contract';
import { SESSION_LIMITS } from '../../../shared/session/limits';
import { packed, safeStem, unpacked } from '../../../shared/session/parcel';
import { readSource } from '../../actions/files/read';
import { documentStem, filesFor } from '../../actions/files/write';
import { useDocument } from '../../state/document';
import { runTask } from '../../state/task';
import { findTexture } from '../../state/textures';
import { runInWorker } from '../../workers/run-in-worker';

/** What would be shared. The user is shown this very thing before it is sent. */
export interface Offer {
  readonly model: Model;
  readonly tab: number;
  readonly name: string;
  readonly images: ReadonlyMap<string, Uint8Array>;
  /** Textures that were found outside the model's folders. */
  readonly withheld: readonly string[];
}

export async function offerOf(model: Model): Promise<Offer> {
  const [tab, name] = [useDocument.getState().tabId, safeStem(documentStem())];
  const images = new Map<string, Uint8Array>();
  const withheld: string[] = [];
  for (const path of texturePaths(model)) {
    const found = await findTexture(model, path);
    if (found?.isNearby === false) withheld.push(path);
    else if (found?.bytes.length) images.set(path, found.bytes);
  }
  return { model, tab, name, images, withheld };
}

const MOST_NAMES = 12;

function names(paths: Iterable<string>): string {
  const all = [...paths].map(fileName);
  return (all.length > MOST_NAMES ? [...all.slice(0, MOST_NAMES), '…'] : all).join(', ');
}

export function describeOffer({ name, images, withheld }: Offer): string[] {
  return [
    t('The model "{{name}}" as it is now, with its hidden parts and its clips. Guests can save it.', { name }),
    images.size &&
      tn(images.size, 'Its texture: {{names}}.', 'Its {{count}} textures: {{names}}.', { names: names(images.keys()) }),
    t('Your name, your chat, and how you view and play the model.'),
    withheld.length && t("Not these textures, which are outside the model's folders: {{names}}.", { names: names(withheld) }),
  ].filter((line) => typeof line === 'string');
}

/** Gives nothing if it was cancelled. */
export function parcelOf({ model: source, name, images }: Offer): Promise<Parcel | undefined> {
  return runTask(t('Preparing {{name}}', { name }), async (signal) => {
    const { model, options, textures } = packed(source, images);
    if (textures.length > SESSION_LIMITS.textures)
      throw new ModelError(t('A shared model may have {{most}} textures at most.', { most: SESSION_LIMITS.textures }));
    const bytes = await runInWorker(signal, (tasks) => tasks.write(model, options, filesFor(model, '')));
    const size = textures.reduce((sum, texture) => sum + texture.bytes.length, bytes.length);
    if (size <= SESSION_LIMITS.modelBytes) return { name, bytes, textures };
    throw new ModelError(
      t('The model and its textures come to {{size}}, and a session can share {{most}}.', {
        size: inMebibytes(size),
        most: inMebibytes(SESSION_LIMITS.modelBytes),
      }),
    );
  });
}

/** Gives nothing if it was cancelled. */
export async function documentOf({ name, bytes, textures }: Parcel): Promise<Work | undefined> {
  // The reader takes over the buffer behind the bytes, which the textures may share.
  const read = await readSource({
    name,
    path: null,
    content: async () => ({ bytes: bytes.slice() }),
    resource: async () => undefined,
  });
  if (!read) return undefined;
  const model = unpacked(read.model, textures);
  return { model, notices: read.notices, file: { name: t('{{name}} (shared)', { name }), home: null, sourcePath: null } };
}
