import { Matrix4, Sphere, Vector3 } from 'three';
import { layersAt } from '../../../shared/animation/playback';
import { currentMix } from '../../state/mix';
import { usePlayback } from '../../state/playback';
import { useSession } from '../../state/session';
import { valuesOf } from '../../state/settings';
import { Actor, type Figure } from '../cast/actor';
import type { Stage, StageScene } from '../scene';
import { Floor } from '../scenery/floor';
import { Sky } from '../scenery/sky';
import { chosenGait, guessedGait } from '../walk/clip-choices';
import { FollowCamera } from '../walk/follow-camera';
import { STEERING_KEYS, Steering } from '../walk/steering';
import { Walker } from '../walk/walker';
import { declaration } from './declaration';
import { PlayerView } from './player-view';
import { presences, Reporter } from './presence';
import { modelToWorld } from './shared-camera';

/** In characters' lengths. */
const MODEL_SIZE = 3.5;
/** No one can wander out of the others' sight. */
const STAGE_RADIUS = 14;

/** The shared model stands in the middle, the same way round for everyone, and the players walk about it. */
function exhibitOn(stage: Stage): Actor {
  const actor = stage.add(new Actor(stage));
  const unturn = new Matrix4().extractRotation(actor.frameMatrix(null, new Matrix4())).invert();
  actor.placement.makeScale(MODEL_SIZE, MODEL_SIZE, MODEL_SIZE).multiply(unturn);
  actor.frameMatrix(null, modelToWorld);
  return actor;
}

function keepOnStage(walker: Walker): void {
  const share = STAGE_RADIUS / Math.hypot(walker.x, walker.z);
  if (share >= 1) return;
  walker.x *= share;
  walker.z *= share;
}

export function build(stage: Stage, duck: Figure): StageScene {
  const { loop, model, rig } = stage;
  const isDuck = valuesOf(declaration).figure === 'duck';
  const [figure, clips] = isDuck ? [duck, guessedGait(duck.model)] : [stage, chosenGait(model)];
  const exhibit = exhibitOn(stage);
  stage.add(new Floor(STAGE_RADIUS * 1.3));
  stage.add(new Sky());

  const walker = new Walker();
  const own = presences.get(useSession.getState().you)?.place ?? walker;
  walker.moveTo(own.x, own.z, own.heading);
  const steering = loop.add(stage.add(new Steering(stage, walker)));
  loop.add(walker);
  loop.add({ step: () => keepOnStage(walker) });
  const reporter = new Reporter();
  const camera = new FollowCamera(stage, 0.7);

  const views = new Map<number, PlayerView>();
  const showPlayers = (): void => {
    for (const [id, view] of views) if (presences.get(id) !== view.presence && views.delete(id)) view.remove();
    for (const player of useSession.getState().players) {
      const presence = presences.get(player.id);
      if (presence && !views.has(player.id)) views.set(player.id, new PlayerView(stage, player, presence, figure, clips));
    }
  };

  const middle = (exhibit.size.y * MODEL_SIZE) / 2;
  const view = { position: [0, middle + 2.6, 10], target: [0, middle * 0.7, 0] } as const;
  return {
    extent: new Sphere(new Vector3(0, middle, 0), MODEL_SIZE * 2),
    view,
    keys: STEERING_KEYS,
    click: (ray) => steering.click(ray),
    act() {
      useSession.setState({ follows: false });
      rig.goTo({ ...view, zoom: 1 });
    },
    pose() {
      const [now, mix] = [performance.now(), currentMix()];
      exhibit.pose(mix ? layersAt(mix, usePlayback.getState().phase) : [], mix?.method);
      Object.assign(own, walker.placeAt(loop.blend));
      reporter.report(own);
      steering.pose();
      // While the player stands, the camera is free to look at the model.
      if (own.speed !== 0 && !useSession.getState().follows) camera.follow(own);
      else camera.letGo();
      showPlayers();
      for (const each of views.values()) each.pose(now);
    },
    dispose() {
      reporter.report({ ...own, speed: 0 }, true);
      modelToWorld.identity();
    },
  };
}
