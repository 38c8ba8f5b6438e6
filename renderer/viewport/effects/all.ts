import { msg } from '../../../shared/language/translate';
import { type Adjustable, changeValues, type Parameter, valuesOf } from '../../state/settings';
import { anaglyph } from './anaglyph';
import { depthOfField } from './depth-of-field';
import type { Effect } from './effect';
import { glare } from './glare';
import { heatHaze } from './heat-haze';
import { lensFlare } from './lens-flare';
import { motionBlur } from './motion-blur';

/** In the order that they are applied. Those that read depth come before the haze, which moves only colour. */
export const EFFECTS: readonly Effect[] = [depthOfField, glare, lensFlare, heatHaze, anaglyph, motionBlur];

export const EFFECT_SWITCHES: Adjustable<Record<string, Parameter & { kind: 'switch' }>> = {
  id: 'effects',
  label: msg('Effects'),
  parameters: Object.fromEntries(EFFECTS.map(({ id, label }) => [id, { kind: 'switch', label, initial: false }])),
};

export function isOn({ id }: Adjustable): boolean {
  return valuesOf(EFFECT_SWITCHES)[id];
}

export function toggleEffect(effect: Effect): void {
  changeValues(EFFECT_SWITCHES, { [effect.id]: !isOn(effect) });
}

export function activeEffects(): Effect[] {
  return EFFECTS.filter(isOn);
}

export function secondsToSettle(): number {
  return Math.max(0, ...activeEffects().map((effect) => effect.lingers()));
}
