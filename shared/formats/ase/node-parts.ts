// Lights, cameras and shapes.
import { FROM_Z_UP, TO_Z_UP } from '../../model/axes';
import { invert, type Matrix, multiply, transformPoints } from '../../model/matrix';
import type { Camera, Light, Shape } from '../../model/model';
import type { AseTag } from '../../model/native';
import { childOf, childrenOf, numberIn, textOf, vectorIn } from './tags';

const RADIANS_PER_DEGREE = Math.PI / 180;

export function readLight(node: AseTag): Light {
  const settings = childOf(node, 'LIGHT_SETTINGS');
  const type = textOf(childOf(node, 'LIGHT_TYPE')).toLowerCase();
  return {
    kind: type.includes('dir') ? 'directional' : type === 'target' || type === 'free' ? 'spot' : 'point',
    colour: vectorIn(settings, 'LIGHT_COLOR') ?? [1, 1, 1],
    intensity: numberIn(node, 'LIGHT_USELIGHT', 1) ? numberIn(settings, 'LIGHT_INTENS', 1) : 0,
    hotspot: numberIn(settings, 'LIGHT_HOTSPOT', 43) * RADIANS_PER_DEGREE,
    falloff: numberIn(settings, 'LIGHT_FALLOFF', 45) * RADIANS_PER_DEGREE,
  };
}

export function readCamera(node: AseTag): Camera {
  const settings = childOf(node, 'CAMERA_SETTINGS');
  return {
    fieldOfView: numberIn(settings, 'CAMERA_FOV', Math.PI / 4),
    near: numberIn(settings, 'CAMERA_NEAR', 0),
    far: numberIn(settings, 'CAMERA_FAR', 1000),
  };
}

/** A shape row is its kind, its index and a point. */
const [POINT_AT, ROW_WIDTH] = [2, 5];
const cellOf = (at: number): number => Math.floor(at / 3) * ROW_WIDTH + POINT_AT + (at % 3);

export function readShape(node: AseTag, world: Matrix): Shape {
  const lines = childrenOf(node, 'SHAPE_LINE').map((line) => {
    const rows = line.rows?.values ?? [];
    const points = Float64Array.from({ length: (rows.length / ROW_WIDTH) * 3 }, (_, at) => rows[cellOf(at)]);
    return { closed: !!childOf(line, 'SHAPE_CLOSED'), points: FROM_Z_UP.vectors(points) };
  });
  return { offset: invert(world), lines };
}

/** A shape node's children, with its points where its frame now puts them. */
export function withShapePoints(children: readonly AseTag[], shape: Shape, world: Matrix): AseTag[] {
  let next = 0;
  return children.map((child) => {
    const line = child.name === 'SHAPE_LINE' ? shape.lines[next++] : undefined;
    const moved = line && transformPoints(line.points, multiply(world, shape.offset));
    if (!child.rows || !moved) return child;
    const values = child.rows.values.slice();
    for (const [at, value] of TO_Z_UP.vectors(moved.slice()).entries()) values[cellOf(at)] = value;
    return { ...child, rows: { ...child.rows, values, computed: moved !== line.points } };
  });
}
