import { create } from 'zustand';
import { t } from '../../shared/language/translate';
import { openPath } from '../actions/files/open';
import type { SceneDeclaration } from '../stage/scene';
import type { StageMode } from '../stage/stage-mode';
import { Viewport } from '../viewport/viewport';
import { useDocument } from './document';
import { showSide } from './layout';
import { useOptions } from './options';

interface StageState {
  /** None while the viewport shows the document. */
  readonly scene: SceneDeclaration | null;
  readonly isPaused: boolean;
}

export const useStage = create<StageState>(() => ({ scene: null, isPaused: false }));

let mode: StageMode | undefined;
/** Counts the wishes to enter or leave, so that a scene that loads slowly does not overrule a later one. */
let wishes = 0;

export const nextFrame = (): Promise<unknown> => new Promise(requestAnimationFrame);

/** Opens the duck if no model is open. Says whether the scene is now shown. */
export async function enterStage(scene: SceneDeclaration): Promise<boolean> {
  if (!useDocument.getState().model) {
    await openPath(useOptions.getState().samples[0]);
    // The viewport mounts and frames the duck, and that is the view to come back to.
    await nextFrame().then(nextFrame);
  }
  const wish = ++wishes;
  if (useStage.getState().scene === scene) return true;
  const [{ StageMode }, build] = await Promise.all([import('../stage/stage-mode'), scene.load()]);
  if (wish !== wishes || !useDocument.getState().model) return false;
  if (!Viewport.current) throw new Error(t('The stage needs WebGL, which is not available.'));
  mode?.dispose();
  mode = new StageMode(Viewport.current, scene, build);
  mode.viewport.setMode(mode);
  useStage.setState({ scene, isPaused: false });
  showSide('stage');
  return true;
}

export function leaveStage(): void {
  wishes++;
  if (!mode) return;
  mode.dispose();
  mode.viewport.setMode(undefined);
  mode = undefined;
  useStage.setState({ scene: null, isPaused: false });
}

export function togglePause(): void {
  useStage.setState(({ isPaused }) => ({ isPaused: !isPaused }));
  mode?.viewport.redraw();
}

export function stepStage(): void {
  useStage.setState({ isPaused: true });
  mode?.step();
}

export function resetStage(): void {
  mode?.reset();
}

export function actOnStage(id: string): void {
  mode?.act(id);
}

useDocument.subscribe(({ tabId }, before) => tabId !== before.tabId && leaveStage());
