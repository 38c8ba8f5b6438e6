import { type Clip, secondsOf } from '../../../shared/model/clip';

export type GaitName = 'idle' | 'walk' | 'run';

/** The likeliest first. A Latin word must begin where the name or one of its words does, so that "Drunk" is no run. */
const NAMES: Readonly<Record<GaitName | 'swim', readonly RegExp[]>> = {
  idle: [/\bidl|待機|待机|アイドル|대기/, /\b(stand|wait|loiter|rest\b|stay|breath|taiki)|立ち|站|停止|서기|정지/],
  walk: [/\b(walk|aruk)|歩|行走|走路|ウォーク|걷|걸음|보행/, /\b(move|march|forward|waddle)|移動|이동/],
  run: [/\b(run|hashir)|(?<!行)走(?!路)|跑|달리|뛰/, /\b(jog|sprint|dash|gallop|trot)|ダッシュ|대시/],
  swim: [/\b(swim|oyog)|泳|수영|헤엄/, /\b(paddl|float|row\b|sail)/],
};

function wordsOf(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_\d]/g, ' ')
    .toLowerCase();
}

function byName(clips: readonly Clip[], gait: keyof typeof NAMES): Clip | undefined {
  // The plainest name wins: "Walk" over "Walk back".
  const plainestFirst = clips.toSorted((a, b) => a.name.length - b.name.length);
  return NAMES[gait].map((pattern) => plainestFirst.find(({ name }) => pattern.test(wordsOf(name)))).find(Boolean);
}

/** A model's only moving clip is taken for its walk, unless its name says otherwise. */
export function guessClip(clips: readonly Clip[], gait: keyof typeof NAMES): Clip | undefined {
  const moving = clips.filter((clip) => secondsOf(clip) > 0);
  const isLone = gait === 'walk' && moving.length === 1 && !byName(moving, 'idle') && !byName(moving, 'run');
  return byName(clips, gait) ?? (isLone ? moving[0] : undefined);
}
