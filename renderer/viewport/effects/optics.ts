// Where a shot lies in its picture, and how its camera sees.
import { PerspectiveCamera, Vector3 } from 'three';
import type { Frame } from '../frame';
import type { Shot } from './effect';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** In pixels, from the top left. */
export interface Area extends Size {
  readonly x: number;
  readonly y: number;
}

/** The size of the whole picture that a frame may be a tile of. */
export function pictureOf({ camera: { view }, width, height }: Frame): Size {
  return view?.enabled ? { width: view.fullWidth, height: view.fullHeight } : { width, height };
}

/** The part of the whole picture that a camera sees, in shares of it, from the bottom left. */
export function tileInPicture({ view }: Frame['camera']): [x: number, y: number, width: number, height: number] {
  if (!view?.enabled) return [0, 0, 1, 1];
  const { offsetX, offsetY, width, height, fullWidth, fullHeight } = view;
  return [offsetX / fullWidth, 1 - (offsetY + height) / fullHeight, width / fullWidth, height / fullHeight];
}

/** Effects measure in this, so that they look alike at any size. */
export function shortSideOf(frame: Frame): number {
  const { width, height } = pictureOf(frame);
  return Math.min(width, height);
}

export function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** One tile of a whole shot. */
export function tileOf(shot: Shot, { x, y, width, height }: Area): Shot {
  const camera = shot.camera.clone();
  camera.setViewOffset(shot.width, shot.height, x, y, width, height);
  return { ...shot, camera, width, height };
}

/** The scale that brings a picture's short side to `side`, unless its long side would then pass what every GPU takes. */
export function scaleFor({ width, height }: Size, side: number): number {
  return Math.min(side / Math.min(width, height), 2048 / Math.max(width, height));
}

const OVERVIEW_SIDE = 720;

/** The whole picture that a tile is part of, small enough to draw at once. A whole shot is its own overview. */
export function overviewOf(shot: Shot): Shot {
  if (!shot.camera.view?.enabled) return shot;
  const picture = pictureOf(shot);
  const camera = shot.camera.clone();
  camera.clearViewOffset();
  return { ...shot, camera, ...scaled(picture, Math.min(1, scaleFor(picture, OVERVIEW_SIDE))) };
}

/** How far a point lies before the camera. */
export function distanceTo({ camera }: Frame, point: Vector3): number {
  return -new Vector3().copy(point).applyMatrix4(camera.matrixWorldInverse).z;
}

/** The length in the world that fills the picture's short side, at a distance. */
export function spanAt(frame: Frame, distance: number): number {
  const { camera } = frame;
  const height = camera instanceof PerspectiveCamera ? 2 * distance * Math.tan((camera.fov * Math.PI) / 360) : camera.top * 2;
  return ((height / camera.zoom) * shortSideOf(frame)) / pictureOf(frame).height;
}

/** The camera orbits a model's middle, and what is seen of it is nearer than that. */
const SURFACE_BEFORE_TARGET = 0.15;

export function focusDistanceOf(shot: Shot): number {
  const clicked = shot.focus ? distanceTo(shot, shot.focus) : 0;
  if (clicked > shot.camera.near) return clicked;
  const toTarget = distanceTo(shot, shot.target);
  return Math.max(toTarget / 2, toTarget - SURFACE_BEFORE_TARGET * spanAt(shot, toTarget));
}
