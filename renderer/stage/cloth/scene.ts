import { type BufferGeometry, MathUtils, PlaneGeometry, Sphere, Vector3 } from 'three';
import { valuesOf } from '../../state/settings';
import { TimelinePlayer } from '../cast/timeline-player';
import { ModelCollider } from '../collision/model-collider';
import type { SceneBuilder } from '../scene';
import { ContactShadow } from '../scenery/contact-shadow';
import { Floor } from '../scenery/floor';
import { Sky } from '../scenery/sky';
import { SoftProp } from '../scenery/soft-prop';
import { declaration } from './declaration';
import { OUTFITS } from './outfits';
import type { Pattern } from './weave';

function geometryOf({ columns, rows }: Pattern): BufferGeometry {
  const geometry = new PlaneGeometry(1, 1, columns - 1, rows - 1);
  const { uv } = geometry.attributes;
  // Pictures have V down, and the cloth keeps off their edges, where they would wrap round.
  for (let at = 0; at < uv.count; at++) uv.setXY(at, 0.004 + 0.992 * uv.getX(at), 0.996 - 0.992 * uv.getY(at));
  return geometry;
}

export const build: SceneBuilder = (stage) => {
  const { kind, detail } = valuesOf(declaration);
  const player = new TimelinePlayer(stage);
  const { collider } = stage.loop.add(new ModelCollider(player, stage.model));
  const { cloth, fabric, gale, view } = OUTFITS[kind]({ stage, actor: player.actor, collider, columns: Math.round(detail) });
  const { air, grip } = stage.loop.add(cloth);
  for (const part of [new Sky(), new Floor(9), new ContactShadow(player.actor.size)]) stage.add(part);
  const prop = stage.add(
    new SoftProp(geometryOf(cloth.pattern), {
      material: { specular: [0.13, 0.11, 0.1], power: 14 },
      paint: { painter: fabric, colour: () => valuesOf(declaration).colour },
      twoSided: true,
    }),
  );
  return {
    extent: new Sphere(new Vector3(...view.target), 1.5),
    view,
    adjust: () => {
      const { wind, direction, drag } = valuesOf(declaration);
      const angle = direction * MathUtils.DEG2RAD;
      air.wind[0] = wind * (gale[0] * Math.cos(angle) + gale[1] * Math.sin(angle));
      air.wind[1] = wind * (gale[1] * Math.cos(angle) - gale[0] * Math.sin(angle));
      air.drag = drag;
    },
    pose: () => {
      player.pose();
      prop.reshape((positions, normals) => {
        positions.set(cloth.positions);
        normals.set(cloth.normals);
      });
    },
    grab: (ray) => {
      const point = prop.hit(ray);
      if (!point) return undefined;
      grip.take(point.toArray());
      return { point, move: (to) => to.toArray(grip.target), release: () => grip.release() };
    },
  };
};
