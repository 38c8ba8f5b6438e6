import { msg, t } from '../../shared/language/translate';
import { showPanel } from '../state/dialogs';
import { useDocument } from '../state/document';
import { EFFECTS, isOn, toggleEffect } from '../viewport/effects/all';
import { Viewport } from '../viewport/viewport';
import type { Command } from './command';

function showCapture(panel: 'picture' | 'recording'): void {
  if (!Viewport.current) throw new Error(t('WebGL is not available, so nothing can be drawn.'));
  showPanel(panel);
}

export function effectCommands(): Command[] {
  const enabled = useDocument.getState().model !== null;
  const switches = EFFECTS.map((effect) => ({
    id: effect.id,
    group: msg('Effect'),
    label: t(effect.label),
    checked: isOn(effect),
    run: () => toggleEffect(effect),
  }));
  const group = msg('File');
  return [
    ...switches,
    { id: 'save-picture', group, label: t('Save a picture…'), enabled, startsGroup: true, run: () => showCapture('picture') },
    { id: 'record', group, label: t('Record…'), enabled, run: () => showCapture('recording') },
  ];
}
