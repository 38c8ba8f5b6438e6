// The mix that the playback state and the document come to, and moving about in it.
import { holdInPlace } from '../../shared/animation/hold-in-place';
import { layersAt, type Mix, phaseAtTick, secondsOfMix } from '../../shared/animation/playback';
import { keyTicks } from '../../shared/edit/clip/edit-keys';
import { type Clip, frameCountOf, ticksPerFrame } from '../../shared/model/clip';
import { byId } from '../../shared/model/model';
import { useDocument } from './document';
import { goToPhase, mainClipOf, usePlayback } from './playback';
import { useSelection } from './selection';

let known: { inputs: readonly unknown[]; mix: Mix | undefined } | undefined;

// Or the last model would be kept after its tab had closed.
useDocument.subscribe(({ model }) => {
  if (!model) known = undefined;
});

/** The same object for as long as only time moves. */
export function currentMix(): Mix | undefined {
  const { model } = useDocument.getState();
  const { layers, synced, method, fade, inPlace, draft } = usePlayback.getState();
  const inputs = [model, layers, synced, method, fade, inPlace, draft];
  if (known?.inputs.every((input, at) => input === inputs[at])) return known.mix;
  const mixed = layers.flatMap((layer) => {
    const clip = draft?.id === layer.clip ? draft : byId(model?.clips ?? []).get(layer.clip);
    return clip && model ? { ...layer, clip: inPlace ? holdInPlace(clip, model.frames) : clip } : [];
  });
  known = { inputs, mix: mixed.length ? { layers: mixed, synced, method, fade } : undefined };
  return known.mix;
}

/** The document's own clip behind the first layer. */
export function mainClip(): Clip | undefined {
  return byId(useDocument.getState().model?.clips ?? []).get(mainClipOf(usePlayback.getState()) ?? 0);
}

export function tickAt(phase: number = usePlayback.getState().phase): number {
  const mix = currentMix();
  return mix ? layersAt(mix, phase)[0].tick : 0;
}

/** The frames that the Time slider counts: the first moving clip's where all keep step, and else its frames a second. */
export function frameCountOfMix(mix: Mix): number {
  const clip = mix.layers.find((layer) => frameCountOf(layer.clip) > 0)?.clip ?? mix.layers[0].clip;
  const isOneCycle =
    mix.layers.length === 1 || (mix.synced && !mix.fade && mix.layers.every(({ mask, additive }) => mask === null && !additive));
  return isOneCycle ? frameCountOf(clip) : (secondsOfMix(mix) * clip.ticksPerSecond) / ticksPerFrame(clip);
}

export function goToFrame(frame: number): void {
  const mix = currentMix();
  const count = mix ? frameCountOfMix(mix) : 0;
  goToPhase(count ? frame / count : 0);
}

export function goToTick(tick: number): void {
  const mix = currentMix();
  if (mix) goToPhase(phaseAtTick(mix, tick));
}

export function stepFrames(step: 1 | -1): void {
  const mix = currentMix();
  const { phase, loops } = usePlayback.getState();
  const count = mix ? frameCountOfMix(mix) : 0;
  const wraps = loops && phase === (step > 0 ? 1 : 0);
  // From between two frames, a step goes to the nearer whole one on that side.
  goToFrame(wraps ? (1 - phase) * count : step > 0 ? Math.floor(phase * count + 1e-6) + 1 : Math.ceil(phase * count - 1e-6) - 1);
}

/** Of the selected bones, or of all if none of those has keys. */
export function stepKeys(step: 1 | -1): void {
  const clip = mainClip();
  if (!clip) return;
  const all = keyTicks(clip);
  const own = useSelection.getState().ids.flatMap((id) => all.get(id) ?? []);
  const now = tickAt();
  let nearest = Infinity;
  for (const ticks of own.length ? own : all.values())
    for (const tick of ticks) if ((tick - now) * step > 0.25) nearest = Math.min(nearest, (tick - now) * step);
  if (nearest < Infinity) goToTick(now + nearest * step);
}
