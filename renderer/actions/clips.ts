import { bakeMix, bakePose } from '../../shared/animation/bake-mix';
import type { Mix } from '../../shared/animation/playback';
import { extendClip } from '../../shared/edit/clip/extend-clip';
import { joinClips } from '../../shared/edit/clip/join-clips';
import { trimClip } from '../../shared/edit/clip/reshape-clip';
import { formatRanges, parseRanges, splitClip } from '../../shared/edit/clip/split-clip';
import { withFreeNames } from '../../shared/edit/scene/duplicate';
import { msg, t, tn } from '../../shared/language/translate';
import { type Clip, frameCountOf, keyTimes, spanOf, ticksPerFrame } from '../../shared/model/clip';
import { idSource, type Model } from '../../shared/model/model';
import { ask, askNumber, fillIn } from '../state/dialogs';
import { edit } from '../state/document';
import { showDock } from '../state/layout';
import { tickAt } from '../state/mix';
import { chooseClip, usePlayback } from '../state/playback';
import { select } from '../state/selection';
import { sentenceOf } from '../state/task';
import { toast } from '../state/toasts';
import { parseNumber } from '../ui/parse-number';
import { replaceClip } from './keys';

const keyCount = (clip: Clip): number => keyTimes(clip).reduce((sum, times) => sum + times.length, 0);

export function changeClip(label: string, clip: Clip, changed: Clip): void {
  replaceClip(label, changed);
  toast(
    tn(keyCount(changed), '{{action}}: {{was}} → {{count}} key.', '{{action}}: {{was}} → {{count}} keys.', {
      action: t(label),
      was: keyCount(clip).toLocaleString('en'),
    }),
  );
}

/** Makes an edit that adds clips, and shows the first of them. */
export function addingClips(label: string, model: Model, changed: Model): void {
  const added = changed.clips.find((clip) => !model.clips.includes(clip));
  edit(label, () => changed);
  if (!added) return;
  chooseClip(added.id);
  select(added.id);
}

export async function newClip(model: Model): Promise<void> {
  const count = await askNumber(t('New clip'), {
    label: t('Frames'),
    value: 30,
    min: 1,
    max: 100_000,
    hint: t('At 30 a second. It starts as the rest pose.'),
  });
  if (count === undefined) return;
  const empty: Clip = { id: idSource(model)(), name: 'Clip', ticksPerSecond: 4800, tracks: [] };
  const added = withFreeNames([extendClip(empty, model.frames, Math.round(count))], model.clips);
  addingClips(msg('New clip'), model, { ...model, clips: [...model.clips, ...added] });
  showDock('keys');
}

export async function trim(clip: Clip): Promise<void> {
  const ends = (usePlayback.getState().range ?? [0, 1]).map(
    (phase) => (tickAt(phase) - spanOf(clip).start) / ticksPerFrame(clip),
  );
  const most = Math.ceil(frameCountOf(clip) - 1e-6);
  const framesIn = (texts: readonly string[]): number[] => texts.map((text) => parseNumber(text) ?? Number.NaN);
  const answer = await fillIn({
    title: t('Trim'),
    hint: t('The frames to keep.'),
    fields: [t('First frame'), t('Last frame')].map((label, at) => ({ label, value: String(Math.round(ends[at])) })),
    problemWith(texts) {
      const [first, last] = framesIn(texts);
      return first >= 0 && first <= last && last <= most
        ? undefined
        : t('Give two frames in order, from 0 to {{most}}.', { most });
    },
  });
  if (!answer) return;
  const [first, last] = framesIn(answer);
  changeClip(msg('Trim'), clip, trimClip(clip, first, last));
  chooseClip(clip.id);
}

export async function split(model: Model, clip: Clip): Promise<void> {
  const answer = await fillIn({
    title: t('Split into clips'),
    hint: t('One clip to a line, such as "walk 0-20". This one has frames 0 to {{last}}.', {
      last: Math.round(frameCountOf(clip)),
    }),
    fields: [{ label: t('Ranges'), value: '', multiline: true }],
    problemWith([text]) {
      try {
        const past = parseRanges(text).find(({ last }) => last > Math.ceil(frameCountOf(clip) - 1e-6));
        return (
          past &&
          t("Frame {{frame}} is past the clip's end, at {{last}}.", { frame: past.last, last: Math.round(frameCountOf(clip)) })
        );
      } catch (error) {
        return text.trim() ? sentenceOf(error) : undefined;
      }
    },
  });
  if (answer?.[0].trim()) addingClips(msg('Split into clips'), model, splitClip(model, clip.id, parseRanges(answer[0])));
}

export async function join(model: Model): Promise<void> {
  const { model: joined, ranges } = joinClips(model);
  addingClips(msg('Join clips'), model, joined);
  await ask({
    title: t('The clips are now one timeline'),
    message: t('Their frames, to copy for your engine:'),
    text: formatRanges(ranges),
    answers: [],
  });
}

export function bakeClip(model: Model, mix: Mix): void {
  const name = mix.layers.map(({ clip }) => clip.name || 'Clip').join(mix.fade ? '_to_' : '_');
  const [clip] = withFreeNames([bakeMix(model.frames, mix, idSource(model)(), name)], model.clips);
  addingClips(msg('Bake to a clip'), model, { ...model, clips: [...model.clips, clip] });
  toast(t('Baked "{{name}}".', { name: clip.name }));
}

export function bakeStatic(model: Model, mix: Mix): void {
  edit(msg('Bake the pose'), () => bakePose(model, mix, usePlayback.getState().phase));
  toast(t('The meshes now stand in this pose, with no frames or clips. Undo brings those back.'));
}
