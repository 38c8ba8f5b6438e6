import { t } from '../../../shared/language/translate';
import type { Id, Model } from '../../../shared/model/model';
import { shownName } from '../../ui/labels';

export function clipOptions({ clips }: Model): [Id, string][] {
  return clips.map((clip, at) => [clip.id, shownName(clip, t('Clip {{number}}', { number: at + 1 }))]);
}
