import { CHANNEL_WIDTHS, type Clip, type Keys, keyTimes, sortedKeys, type Track } from '../../model/clip';
import type { Draft, Frame } from '../../model/model';
import type { XReference, XShell } from '../../model/native';
import { joinRuns } from '../number-pool';
import type { XDraft } from './draft';
import { type KeyChannel, KeyStore, readKeys } from './keys';
import { numbersOf, type Parsed } from './parse';
import { shellOf, slotFor } from './shell';

type ClipDraft = Draft<Clip> & { tracks: Track[] };

const D3DX_TICKS_PER_SECOND = 4800;
const FRAMES_PER_SECOND = 30;

export class ClipReader {
  /** An AnimTicksPerSecond holds for the clip that it stands in, and those that follow it. */
  private rate = 0;
  private readonly targets: { track: Draft<Track>; reference: XReference; at: number }[] = [];
  private readonly store = new KeyStore();
  private clip: ClipDraft | undefined;
  private looseTracks: ClipDraft | undefined;

  constructor(private readonly draft: XDraft) {}

  /** Nothing for an object that is not about animation. */
  read(object: Parsed, frame: Frame | undefined): XShell | null | undefined {
    if (object.type === 'AnimationSet') return slotFor(this.readClip(object).id);
    if (object.type === 'AnimTicksPerSecond') {
      this.rate = Math.max(0, numbersOf(object)[0] ?? 0);
      if (this.clip && this.rate) this.clip.ticksPerSecond = this.rate;
      return shellOf(object, object.type, [{ kind: 'numbers', values: Float64Array.of(this.rate) }]);
    }
    if (object.type !== 'Animation') return undefined;
    const clip = this.clip ?? this.looseTracks ?? this.addClip('');
    if (!this.clip) this.looseTracks = clip;
    clip.tracks.push(this.readTrack(object, this.clip ? undefined : frame));
    return null;
  }

  /** Finds each track's frame, and gives a rate to clips that came before any: the file's first, or else a guess. */
  finish(): void {
    for (const { track, reference, at } of this.targets) track.frame = this.draft.find('frame', reference, at) ?? null;
    const { clips } = this.draft;
    const declared = clips.find((clip) => clip.ticksPerSecond)?.ticksPerSecond ?? this.rate;
    const rate = declared || guessRate(clips);
    for (const clip of clips) {
      if (clip.ticksPerSecond) continue;
      clip.ticksPerSecond = rate;
      if (!declared) clip.rateGuessed = true;
    }
  }

  private addClip(name: string): ClipDraft {
    const clip = { id: this.draft.nextId(), name, ticksPerSecond: this.rate, tracks: [] };
    this.draft.clips.push(clip);
    return clip;
  }

  private readClip(object: Parsed): Clip {
    const outer = this.clip;
    const clip = this.addClip(object.name);
    this.clip = clip;
    const children = this.draft.children(object, (child) => {
      if (child.kind !== 'object' || child.type !== 'Animation') return undefined;
      const place = clip.tracks.length;
      clip.tracks.splice(place, 0, this.readTrack(child, undefined));
      return { kind: 'shell', role: `track ${place}` };
    });
    clip.x = shellOf({ ...object, name: '' }, '', children);
    this.clip = outer;
    return clip;
  }

  private readTrack(object: Parsed, holder: Frame | undefined): Track {
    const { draft } = this;
    const track: Draft<Track> = { frame: holder?.id ?? null, frameName: '' };
    const blocks = new Map<KeyChannel, Keys[]>();
    const hasReference = object.items.some(({ kind }) => kind === 'reference');
    let linked = false;
    const children = draft.children(object, (child): XShell | null | undefined => {
      if (child.kind === 'reference') {
        if (linked) return undefined;
        linked = true;
        track.frameName = child.name;
        this.targets.push({ track, reference: child, at: object.at });
        return { kind: 'shell', role: 'target', guid: child.guid };
      }
      if (child.type === 'Frame' && !linked && !hasReference) {
        // The frame stands where its reference would.
        linked = true;
        const place = draft.frames.length;
        draft.adopt(child);
        track.frame = draft.frames[place].id;
        return { kind: 'shell', role: 'target' };
      }
      const read = child.type === 'AnimationKey' ? readKeys(child, this.store, draft.reading) : undefined;
      if (!read) return undefined;
      const earlier = blocks.get(read.channel);
      if (earlier) earlier.push(read.keys);
      else blocks.set(read.channel, [read.keys]);
      return earlier ? null : draft.leaf(child, read.channel);
    });
    for (const [channel, own] of blocks)
      track[channel] = own.length > 1 ? sortedKeys(joinKeys(own), CHANNEL_WIDTHS[channel]) : own[0];
    track.x = shellOf(object, '', children);
    return track;
  }
}

function joinKeys(blocks: readonly Keys[]): Keys {
  return { times: joinRuns(blocks.map(({ times }) => times)), values: joinRuns(blocks.map(({ values }) => values)) };
}

/**
 * Keys that count 4800ths of a second lie at least a frame apart, which is 80 ticks or more, and
 * run for a good part of a second. Keys that count whole frames do neither.
 */
function guessRate(clips: readonly Clip[]): number {
  let [gaps, wideGaps, longest] = [0, 0, 0];
  for (const times of clips.flatMap(keyTimes)) {
    for (let key = 1; key < times.length; key++) {
      gaps++;
      if (times[key] - times[key - 1] >= 32) wideGaps++;
    }
    if (times.length) longest = Math.max(longest, times[times.length - 1] - times[0]);
  }
  return wideGaps > gaps / 2 && longest >= 640 ? D3DX_TICKS_PER_SECOND : FRAMES_PER_SECOND;
}
