// The one list of commands, which feeds the menus, the shortcuts, the buttons and the palette.
import { create } from 'zustand';
import { useCapture } from '../state/capture';
import { useDocument } from '../state/document';
import { useKeying } from '../state/keying';
import { useLayout } from '../state/layout';
import { useLights } from '../state/lights';
import { useOptions } from '../state/options';
import { usePlayback } from '../state/playback';
import { useSelection } from '../state/selection';
import { useSession } from '../state/session';
import { useStage } from '../state/stage';
import { showFailure } from '../state/task';
import { useTools } from '../state/tools';
import { animationCommands } from './animation-commands';
import { clipCommands } from './clip-commands';
import type { Command } from './command';
import { editCommands } from './edit-commands';
import { effectCommands } from './effect-commands';
import { fileCommands } from './file-commands';
import { lightingCommands } from './lighting-commands';
import { meshCommands } from './mesh-commands';
import { modelCommands } from './model-commands';
import { sessionCommands } from './session-commands';
import { stageCommands } from './stage-commands';
import { toolCommands } from './tool-commands';
import { viewCommands } from './view-commands';

function listCommands(): { readonly commands: readonly Command[] } {
  return {
    commands: [
      ...fileCommands(),
      ...editCommands(),
      ...toolCommands(),
      ...modelCommands(),
      ...meshCommands(),
      ...viewCommands(),
      ...animationCommands(),
      ...clipCommands(),
      ...lightingCommands(),
      ...effectCommands(),
      ...stageCommands(),
      ...sessionCommands(),
    ],
  };
}

export const useCommands = create(listCommands);

const refresh = (): void => useCommands.setState(listCommands());
for (const store of [
  useDocument,
  useOptions,
  useSelection,
  useLayout,
  useTools,
  useKeying,
  useLights,
  useStage,
  useSession,
  useCapture,
])
  store.subscribe(refresh);
// Time passing changes no command.
usePlayback.subscribe(
  (now, before) =>
    (now.phase === before.phase ||
      now.playing !== before.playing ||
      now.layers !== before.layers ||
      now.draft !== before.draft) &&
    refresh(),
);

export async function runCommand(id: string): Promise<void> {
  const command = useCommands.getState().commands.find((each) => each.id === id);
  if (!command || command.enabled === false) return;
  try {
    await command.run();
  } catch (error) {
    await showFailure(`${command.label.replace('…', '')} failed`, error);
  }
}
