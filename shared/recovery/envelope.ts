// The outside of a recovery file, which the host can read without knowing what a model is.
import { decode, encode } from '@msgpack/msgpack';
import { z } from 'zod';
import { ModelError } from '../formats/errors';
import { t } from '../language/translate';

/** The file holds the document as it is in memory, so a change to its shape needs a new version and a migration. */
const RECOVERY_VERSION = 1;

const envelopeSchema = z.object({
  version: z.literal(RECOVERY_VERSION),
  name: z.string(),
  /** The document, as devalue's JSON, with its typed arrays given by their places in `arrays`. */
  graph: z.string(),
  arrays: z.array(z.custom<Uint8Array>((value) => value instanceof Uint8Array)),
});

export type Envelope = Omit<z.infer<typeof envelopeSchema>, 'version'>;

export function seal(envelope: Envelope): Uint8Array {
  const initialBufferSize = envelope.arrays.reduce((sum, { length }) => sum + length + 8, envelope.graph.length * 3 + 2048);
  return encode({ version: RECOVERY_VERSION, ...envelope }, { initialBufferSize });
}

export function unseal(bytes: Uint8Array): Envelope {
  let stored: { version?: number } | undefined;
  try {
    stored = decode(bytes) as typeof stored;
    return envelopeSchema.parse(stored);
  } catch {
    const isLater = Number(stored?.version) > RECOVERY_VERSION;
    throw new ModelError(isLater ? t('the recovery file is from a later Ahiru.') : t('the recovery file is damaged.'));
  }
}
