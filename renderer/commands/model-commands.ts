import type { Operation } from '../../shared/edit/operations';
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
  const factor = await askNumber('Scale the model', {
    label: 'Factor',
    value: 1,
    min: 1e-9,
    hint: 'Meshes, bones and clips all scale. 0.01 turns centimetres into metres.',
  });
  if (factor !== undefined) await reshape('Scale', ['scale', factor]);
}

export function modelCommands(): Command[] {
  const { model } = useDocument.getState();
  const whole = (label: string, operation: Operation, startsGroup?: boolean): Omit<Command, 'id' | 'group'> => ({
    label,
    startsGroup,
    run: () => reshape(label, operation),
  });
  const commands = [
    { label: 'Doctor', shortcut: 'D', run: () => showDock('doctor') },
    { label: 'Scale…', startsGroup: true, run: scale },
    whole('Tip forwards a quarter turn', ['turn', 0, 1]),
    whole('Tip backwards a quarter turn', ['turn', 0, -1]),
    whole('Turn left a quarter turn', ['turn', 1, 1]),
    whole('Roll a quarter turn', ['turn', 2, 1]),
    whole('Mirror left to right', ['mirror', 0], true),
    whole('Mirror top to bottom', ['mirror', 1]),
    whole('Mirror front to back', ['mirror', 2]),
    whole('Centre', ['centre'], true),
    whole('Set on the ground', ['ground']),
    {
      label: 'Apply transforms',
      run: () =>
        runOperation(
          'Apply transforms',
          useSelection.getState().ids.filter((id) => !model?.clips.some((clip) => clip.id === id)),
          ['applyTransforms'],
        ),
    },
    { label: 'Relink missing textures…', startsGroup: true, run: relinkTextures },
    { label: 'Replace in texture paths…', run: replaceTexturePaths },
    { label: 'Merge duplicate materials', run: () => runOperation('Merge duplicate materials', [], ['mergeMaterials']) },
  ];
  return commands.map((command) => ({ ...command, id: `model ${command.label}`, group: 'Model', enabled: model !== null }));
}
