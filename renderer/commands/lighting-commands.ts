import { msg, t } from '../../shared/language/translate';
import { changeOptions, useOptions } from '../state/options';
import { LOOKS, lookById } from '../viewport/looks/all';
import type { Command } from './command';

export function lightingCommands(): Command[] {
  const { view } = useOptions.getState();
  return LOOKS.map(({ id, label }) => ({
    id: `lighting ${id}`,
    group: msg('Lighting'),
    label: t(label),
    checked: lookById(view.lighting).id === id,
    run: () => changeOptions({ view: { lighting: id } }),
  }));
}
