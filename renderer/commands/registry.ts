// The one list of commands, which feeds the menus, the shortcuts, the buttons and the palette.

import { create } from 'zustand';
import { t } from '../../shared/language/translate';
import { useDocument, useTabs } from '../state/document';
import { useKeying } from '../state/keying';
import { useLanguage } from '../state/language';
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
import { fileCommands, tabCommands } from './file-commands';
import { helpCommands } from './help-commands';
import { lightingCommands } from './lighting-commands';
import { meshCommands } from './mesh-commands';
import { modelCommands } from './model-commands';
import { preferenceCommands } from './preference-commands';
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
      ...viewCommands(),
      ...preferenceCommands(),
      ...modelCommands(),
      ...meshCommands(),
      ...animationCommands(),
      ...clipCommands(),
      ...lightingCommands(),
      ...effectCommands(),
      ...stageCommands(),
      ...sessionCommands(),
      ...tabCommands(),
      ...helpCommands(),
    ],
  };
}

export const useCommands = create(listCommands);

const refresh = (): void => useCommands.setState(listCommands());
for (const store of [
  useDocument,
  useLanguage,
  useOptions,
  useSelection,
  useLayout,
  useTools,
  useKeying,
  useLights,
  useStage,
  useSession,
])
  store.subscribe(refresh);
useTabs.subscribe(({ tabs }, before) => tabs.length !== before.tabs.length && refresh());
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
    await showFailure(t('{{command}} failed', { command: command.label.replace('…', '') }), error);
  }
}
