import type { Frame, Id, Model } from '../../../shared/model/model';

/** Best first, in English, Japanese and Korean. */
const NAMES = [/neck|首(?<![手足]首)|^목/i, /chest|上半身|胸|가슴/i, /spine|torso|body|胴|척추|몸/i];

/** The frame that a cape would hang from. */
export function guessCapeBone({ frames, meshes, clips }: Model): Id | null {
  // A frame that only holds a mesh has its origin anywhere, often between the feet.
  const movers = [...meshes.flatMap(({ skin }) => skin ?? []), ...clips.flatMap(({ tracks }) => tracks)];
  const bones = new Set([...movers.map(({ frame }) => frame), ...frames.map(({ parent }) => parent)]);
  const named = (pattern: RegExp): Frame | undefined => frames.find(({ id, name }) => bones.has(id) && pattern.test(name));
  return NAMES.map(named).find(Boolean)?.id ?? null;
}
