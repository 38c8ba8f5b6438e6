import { msg, t } from '../../shared/language/translate';
import { EFFECTS, isOn, toggleEffect } from '../viewport/effects/all';
import type { Command } from './command';

export function effectCommands(): Command[] {
  return EFFECTS.map((effect) => ({
    id: effect.id,
    group: msg('Effect'),
    label: t(effect.label),
    checked: isOn(effect),
    run: () => toggleEffect(effect),
  }));
}
