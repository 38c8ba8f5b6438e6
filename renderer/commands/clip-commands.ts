import { extendClip } from '../../shared/edit/clip/extend-clip';
import { toMatrixKeys, toPartKeys } from '../../shared/edit/clip/key-forms';
import { reduceKeys } from '../../shared/edit/clip/reduce-keys';
import { closeLoop, resampleClip, reverseClip } from '../../shared/edit/clip/reshape-clip';
import { withTickRate } from '../../shared/edit/clip/retime-clip';
import { duplicateClip } from '../../shared/edit/clip/split-clip';
import { stretchClip } from '../../shared/edit/clip/stretch-clip';
import { rename } from '../../shared/edit/rename';
import { deleteParts } from '../../shared/edit/scene/delete-parts';
import { type Clip, secondsOf } from '../../shared/model/clip';
import type { Model } from '../../shared/model/model';
import { addClipsByDialog } from '../actions/add-clips';
import { addingClips, changeClip, join, newClip, split, trim } from '../actions/clips';
import { askNumber, fillIn, type NumberRequest } from '../state/dialogs';
import { edit, useDocument } from '../state/document';
import { mainClip } from '../state/mix';
import type { Command } from './command';

type Entry = Pick<Command, 'label' | 'startsGroup' | 'run'>;

async function renameClip({ id, name }: Clip): Promise<void> {
  const answer = await fillIn({ title: 'Rename the clip', hint: '', fields: [{ label: 'Clip name', value: name }] });
  if (answer) edit('Rename', (model) => rename(model, id, answer[0]));
}

function entriesFor(model: Model, clip: Clip): Entry[] {
  const direct = (label: string, change: () => Clip): Entry => ({ label, run: () => changeClip(label, clip, change()) });
  const asking = (label: string, request: () => NumberRequest, change: (value: number) => Clip): Entry => ({
    label: `${label}…`,
    async run() {
      const value = await askNumber(label, request());
      if (value !== undefined) changeClip(label, clip, change(value));
    },
  });
  return [
    { label: 'Rename…', startsGroup: true, run: () => renameClip(clip) },
    { label: 'Duplicate', run: () => addingClips('Duplicate clip', model, duplicateClip(model, clip.id)) },
    { label: 'Delete', run: () => edit('Delete clip', (old) => deleteParts(old, [clip.id])) },
    { label: 'Split into clips…', startsGroup: true, run: () => split(model, clip) },
    { label: 'Trim…', run: () => trim(clip) },
    asking(
      'Extend',
      () => ({ label: 'Frames', value: 10, min: 1, max: 100_000, hint: 'The last pose holds for this many more.' }),
      (count) => extendClip(clip, model.frames, Math.round(count)),
    ),
    direct('Reverse', () => reverseClip(clip)),
    asking(
      'Retime',
      () => ({
        label: 'Seconds',
        value: Number(secondsOf(clip).toFixed(4)),
        min: 0.001,
        max: 86_400,
        hint: 'The new length of the clip.',
      }),
      (seconds) => stretchClip(clip, seconds),
    ),
    asking(
      'Change the tick rate',
      () => ({
        label: 'New rate',
        value: clip.ticksPerSecond,
        min: 1,
        max: 1e6,
        hint: 'Ticks a second. The clip keeps its speed.',
      }),
      (rate) => withTickRate(clip, Math.round(rate)),
    ),
    direct('Close the loop', () => closeLoop(clip)),
    { ...direct('Convert to matrix keys', () => toMatrixKeys(clip, model.frames)), startsGroup: true },
    direct('Convert to SRT keys', () => toPartKeys(clip)),
    asking(
      'Resample',
      () => ({ label: 'Keys a second', value: 30, min: 0.1, max: 480, hint: 'Every track gets evenly spaced keys.' }),
      (rate) => resampleClip(clip, rate),
    ),
    asking(
      'Reduce keys',
      () => ({
        label: 'Tolerance',
        value: 0.1,
        min: 0,
        max: 45,
        hint: "In degrees for turns, and in percent of a track's reach for the rest.",
      }),
      (tolerance) => reduceKeys(clip, tolerance),
    ),
  ];
}

export function clipCommands(): Command[] {
  const { model } = useDocument.getState();
  const clip = mainClip();
  const commands = [
    { label: 'New clip…', enabled: !!model?.frames.length, run: () => model && newClip(model) },
    { label: 'Add clips from a file…', enabled: !!model?.frames.length, run: addClipsByDialog },
    { label: 'Join all into one timeline', enabled: (model?.clips.length ?? 0) > 1, run: () => model && join(model) },
    ...(model && clip ? entriesFor(model, clip) : []),
  ];
  return commands.map((command) => ({ ...command, id: `clip ${command.label}`, group: 'Clip' }));
}
