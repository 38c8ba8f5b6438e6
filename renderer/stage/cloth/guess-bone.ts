import type { Id, Model } from '../../../shared/model/model';

/** Best first, in English, Japanese and Korean. */
const NAMES = [/neck|首(?<![手足]首)|^목/i, /chest|上半身|胸|가슴/i, /spine|torso|body|胴|척추|몸/i];

/** The frame that a cape would hang from. */
export function guessCapeBone({ frames }: Model): Id | null {
  for (const pattern of NAMES) {
    const found = frames.find(({ name }) => pattern.test(name.normalize('NFKC')));
    if (found) return found.id;
  }
  return null;
}
