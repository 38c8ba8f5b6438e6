import type { Id, Model } from '../../../shared/model/model';
import { shownName } from '../../ui/labels';

export function clipOptions({ clips }: Model): [Id, string][] {
  return clips.map((clip, at) => [clip.id, shownName(clip, `Clip ${at + 1}`)]);
}
