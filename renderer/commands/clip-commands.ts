import { extendClip } from '../../shared/edit/clip/extend-clip';
import { toMatrixKeys, toPartKeys } from '../../shared/edit/clip/key-forms';
import { reduceKeys } from '../../shared/edit/clip/reduce-keys';
import { closeLoop, resampleClip, reverseClip } from '../../shared/edit/clip/reshape-clip';
import { withTickRate } from '../../shared/edit/clip/retime-clip';
import { duplicateClip } from '../../shared/edit/clip/split-clip';
import { stretchClip } from '../../shared/edit/clip/stretch-clip';
import { rename } from '../../shared/edit/rename';
import { deleteParts } from '../../shared/edit/scene/delete-parts';
import { msg, t } from '../../shared/language/translate';
import { type Clip, secondsOf } from '../../shared/model/clip';
import type { Model } from '../../shared/model/model';
import { addClipsByDialog } from '../actions/add-clips';
import { addingClips, changeClip, join, newClip, split, trim } from '../actions/clips';
import { askNumber, fillIn, type NumberRequest } from '../state/dialogs';
import { edit, useDocument } from '../state/document';
import { mainClip } from '../state/mix';
import type { Command } from './command';

/** The label is not translated yet, so that the id can be made from it. */
type Entry = Pick<Command, 'label' | 'startsGroup' | 'enabled' | 'run'> & { readonly asks?: boolean };

async function renameClip({ id, name }: Clip): Promise<void> {
  const answer = await fillIn({ title: t('Rename the clip'), hint: '', fields: [{ label: t('Clip name'), value: name }] });
  if (answer) edit(msg('Rename'), (model) => rename(model, id, answer[0]));
}

function entriesFor(model: Model, clip: Clip): Entry[] {
  const direct = (label: string, change: () => Clip): Entry => ({ label, run: () => changeClip(label, clip, change()) });
  const asking = (label: string, request: () => NumberRequest, change: (value: number) => Clip): Entry => ({
    label,
    asks: true,
    async run() {
      const value = await askNumber(t(label), request());
      if (value !== undefined) changeClip(label, clip, change(value));
    },
  });
  return [
    { label: msg('Rename'), asks: true, startsGroup: true, run: () => renameClip(clip) },
    { label: msg('Duplicate'), run: () => addingClips(msg('Duplicate clip'), model, duplicateClip(model, clip.id)) },
    { label: msg('Delete'), run: () => edit(msg('Delete clip'), (old) => deleteParts(old, [clip.id])) },
    { label: msg('Split into clips'), asks: true, startsGroup: true, run: () => split(model, clip) },
    { label: msg('Trim'), asks: true, run: () => trim(clip) },
    asking(
      msg('Extend'),
      () => ({ label: t('Frames'), value: 10, min: 1, max: 100_000, hint: t('The last pose holds for this many more.') }),
      (count) => extendClip(clip, model.frames, Math.round(count)),
    ),
    direct(msg('Reverse'), () => reverseClip(clip)),
    asking(
      msg('Retime'),
      () => ({
        label: t('Seconds'),
        value: Number(secondsOf(clip).toFixed(4)),
        min: 0.001,
        max: 86_400,
        hint: t('The new length of the clip.'),
      }),
      (seconds) => stretchClip(clip, seconds),
    ),
    asking(
      msg('Change the tick rate'),
      () => ({
        label: t('New rate'),
        value: clip.ticksPerSecond,
        min: 1,
        max: 1e6,
        hint: t('Ticks a second. The clip keeps its speed.'),
      }),
      (rate) => withTickRate(clip, Math.round(rate)),
    ),
    direct(msg('Close the loop'), () => closeLoop(clip)),
    { ...direct(msg('Convert to matrix keys'), () => toMatrixKeys(clip, model.frames)), startsGroup: true },
    direct(msg('Convert to SRT keys'), () => toPartKeys(clip)),
    asking(
      msg('Resample'),
      () => ({ label: t('Keys a second'), value: 30, min: 0.1, max: 480, hint: t('Every track gets evenly spaced keys.') }),
      (rate) => resampleClip(clip, rate),
    ),
    asking(
      msg('Reduce keys'),
      () => ({
        label: t('Tolerance'),
        value: 0.1,
        min: 0,
        max: 45,
        hint: t("In degrees for turns, and in percent of a track's reach for the rest."),
      }),
      (tolerance) => reduceKeys(clip, tolerance),
    ),
  ];
}

export function clipCommands(): Command[] {
  const { model } = useDocument.getState();
  const clip = mainClip();
  const entries: Entry[] = [
    { label: msg('New clip'), asks: true, enabled: !!model?.frames.length, run: () => model && newClip(model) },
    { label: msg('Add clips from a file'), asks: true, enabled: !!model?.frames.length, run: addClipsByDialog },
    { label: msg('Join all into one timeline'), enabled: (model?.clips.length ?? 0) > 1, run: () => model && join(model) },
    ...(model && clip ? entriesFor(model, clip) : []),
  ];
  return entries.map(({ label, asks, ...command }) => ({
    ...command,
    id: `clip ${label}`,
    group: msg('Clip'),
    label: asks ? `${t(label)}…` : t(label),
  }));
}
