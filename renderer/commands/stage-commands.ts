import { msg, t } from '../../shared/language/translate';
import { SCENES } from '../stage/scenes';
import { actOnStage, enterStage, leaveStage, resetStage, stepStage, togglePause, useStage } from '../state/stage';
import type { Command } from './command';

export function stageCommands(): Command[] {
  const { scene, isPaused } = useStage.getState();
  const enabled = !!scene && !scene.isShared;
  const commands: Omit<Command, 'group'>[] = [
    ...SCENES.map((each) => ({ id: each.id, label: t(each.label), checked: each === scene, run: () => enterStage(each) })),
    { id: 'stage pause', label: isPaused ? t('Resume') : t('Pause'), enabled, startsGroup: true, run: togglePause },
    { id: 'stage step', label: t('Step'), enabled, run: stepStage },
    { id: 'stage reset', label: t('Reset'), enabled, run: resetStage },
    ...(scene?.actions ?? []).map(({ id, label }) => ({ id: `stage act ${id}`, label: t(label), run: () => actOnStage(id) })),
    { id: 'stage leave', label: t('Leave'), enabled: !!scene, startsGroup: true, run: leaveStage },
  ];
  return commands.map((command) => ({ group: msg('Stage'), ...command }));
}
