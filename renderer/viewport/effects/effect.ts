import type { Texture, Vector3 } from 'three';
import { type Adjustable, type ParameterSet, type Values, valuesOf } from '../../state/settings';
import type { Frame } from '../frame';
import type { Painter } from '../gpu/painter';

/** A view to be drawn: the whole picture, one tile of a large one, or one eye's share of either. */
export interface Shot extends Frame {
  /** What the camera orbits. */
  readonly target: Vector3;
  /** The point that was clicked to focus on. */
  readonly focus: Vector3 | undefined;
  /** The user's first light, or else the sun in a mode's sky. */
  readonly light: Vector3 | undefined;
}

/** A drawn shot, in gamma space with premultiplied alpha. It lasts until the next one of its size is drawn. */
export interface Layer {
  readonly colour: Texture;
  readonly depth: Texture;
}

export interface Kit {
  readonly painter: Painter;
  /** Draws the scene with the effects that come before this one. */
  below(shot: Shot): Layer;
}

interface Declaration<Set extends ParameterSet> extends Adjustable<Set> {
  /** Says what it does, under its switch. Marked with `msg`. */
  readonly hint: string;
  draw(shot: Shot, values: Values<Set>, kit: Kit): Layer;
  /** How far from a pixel it looks, as a share of the picture's short side. Tiles overlap by this much. */
  reach?(values: Values<Set>): number;
  /** For how many seconds its picture goes on changing once all else is still. */
  lingers?(values: Values<Set>): number;
}

export interface Effect<Set extends ParameterSet = ParameterSet> extends Adjustable<Set> {
  readonly hint: string;
  draw(shot: Shot, kit: Kit): Layer;
  reach(): number;
  lingers(): number;
}

/** Binds a declaration to its saved values. */
export function effect<const Set extends ParameterSet>(declared: Declaration<Set>): Effect<Set> {
  const bound: Effect<Set> = {
    ...declared,
    draw: (shot, kit) => declared.draw(shot, valuesOf(bound), kit),
    reach: () => declared.reach?.(valuesOf(bound)) ?? 0,
    lingers: () => declared.lingers?.(valuesOf(bound)) ?? 0,
  };
  return bound;
}
