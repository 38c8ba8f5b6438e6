import { t } from '../language/translate';
import { badNormals } from './bad-normals';
import type { Check, Finding, Patient } from './check';
import { degenerateFaces } from './degenerate-faces';
import { targetLimits, vertexLimit } from './limits';
import { duplicateNames, illegalNames } from './names';
import { nonFinite } from './non-finite';
import { missingBones, weights } from './skins';
import { strayTracks } from './stray-tracks';
import { absolutePaths, missingTextures } from './textures';

const CHECKS: Readonly<Record<string, Check>> = {
  'missing-texture': missingTextures,
  'absolute-path': absolutePaths,
  'non-finite': nonFinite,
  'degenerate-faces': degenerateFaces,
  'bad-normals': badNormals,
  weights,
  'missing-bones': missingBones,
  'stray-tracks': strayTracks,
  'duplicate-names': duplicateNames,
  'illegal-names': illegalNames,
  'vertex-limit': vertexLimit,
  'target-limit': targetLimits,
  repaired: ({ notices }) => notices.map((notice) => ({ message: t('On reading, {{notice}}', { notice }), subjects: [] })),
};

export type Diagnosis = readonly (Finding & { readonly check: string })[];

export function examine(patient: Patient): Diagnosis {
  return Object.entries(CHECKS).flatMap(([check, run]) => run(patient).map((finding) => ({ ...finding, check })));
}
