import type { Operation } from '../../shared/edit/operations';
import { msg, t } from '../../shared/language/translate';
import { runOperation } from '../actions/operate';
import { relinkTextures, replaceTexturePaths } from '../actions/textures';
import { askNumber } from '../state/dialogs';
import { useDocument } from '../state/document';
import { showDock } from '../state/layout';
import { useSelection } from '../state/selection';
import { Viewport } from '../viewport/viewport';
import type { Command } from './command';

async function reshape(label: string, operation: Operation): Promise<void> {
  await runOperation(label, [], operation);
  Viewport.current?.refit();
}

async function scale(): Promise<void> {
  const factor = await askNumber(t('Scale the model'), {
    label: t('Factor'),
    value: 1,
    min: 1e-9,
    hint: t('Meshes, bones and clips all scale. 0.01 turns centimetres into metres.'),
  });
  if (factor !== undefined) await reshape(msg('Scale'), ['scale', factor]);
}

export function modelCommands(): Command[] {
  const { model } = useDocument.getState();
  const whole = (label: string, operation: Operation, startsGroup?: boolean): Omit<Command, 'id' | 'group'> => ({
    label,
    startsGroup,
    run: () => reshape(label, operation),
  });
  const commands = [
    { label: msg('Doctor'), shortcut: 'D', run: () => showDock('doctor') },
    { label: msg('Scale…'), startsGroup: true, run: scale },
    whole(msg('Tip forwards a quarter turn'), ['turn', 0, 1]),
    whole(msg('Tip backwards a quarter turn'), ['turn', 0, -1]),
    whole(msg('Turn left a quarter turn'), ['turn', 1, 1]),
    whole(msg('Roll a quarter turn'), ['turn', 2, 1]),
    whole(msg('Mirror left to right'), ['mirror', 0], true),
    whole(msg('Mirror top to bottom'), ['mirror', 1]),
    whole(msg('Mirror front to back'), ['mirror', 2]),
    whole(msg('Centre'), ['centre'], true),
    whole(msg('Set on the ground'), ['ground']),
    {
      label: msg('Apply transforms'),
      run: () =>
        runOperation(
          msg('Apply transforms'),
          useSelection.getState().ids.filter((id) => !model?.clips.some((clip) => clip.id === id)),
          ['applyTransforms'],
        ),
    },
    { label: msg('Relink missing textures…'), startsGroup: true, run: relinkTextures },
    { label: msg('Replace in texture paths…'), run: replaceTexturePaths },
    {
      label: msg('Merge duplicate materials'),
      run: () => runOperation(msg('Merge duplicate materials'), [], ['mergeMaterials']),
    },
  ];
  return commands.map((command) => ({
    ...command,
    id: `model ${command.label}`,
    group: msg('Model'),
    label: t(command.label),
    enabled: model !== null,
  }));
}
