import { CubeCamera, HalfFloatType, LinearMipmapLinearFilter, type Texture, WebGLCubeRenderTarget } from 'three';
import { msg } from '../../../shared/language/translate';
import { valuesOf } from '../../state/settings';
import { halfLambert } from './half-lambert';
import { type Look, look, type Pass } from './look';
import { Sky } from './sky';

const surroundings: { value: Texture | null } = { value: null };

const parameters = {
  reflectivity: { kind: 'number', label: msg('Reflectivity'), initial: 0.25, min: 0, max: 1 },
  image: { kind: 'image', label: msg('Sky image'), initial: '' },
  backdrop: { kind: 'switch', label: msg('Show the sky'), initial: false },
} as const;

export const environmentMap: Look<typeof parameters> = look({
  id: 'environment-map',
  label: msg('Environment map'),
  kind: 'lit',
  parameters,
  uniforms: { surroundings },
  declarations: `${halfLambert.declarations}\nuniform samplerCube surroundings;`,
  shade: 'return mix(halfLambert(), texture(surroundings, reflect(-p.toEye, p.normal)).rgb, settings.reflectivity);',
  start(redraw): Pass {
    const cube = new WebGLCubeRenderTarget(256, {
      type: HalfFloatType,
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
      depthBuffer: false,
    });
    const camera = new CubeCamera(0.1, 10, cube);
    camera.position.y = 2;
    let isStale = true;
    const sky = new Sky(() => {
      isStale = true;
      redraw();
    });
    surroundings.value = cube.texture;
    return {
      object: sky.mesh,
      update(frame, { isStaged }): void {
        const { image, backdrop } = valuesOf(environmentMap);
        sky.load(image);
        if (isStale) sky.drawAround(frame.renderer, camera);
        isStale = false;
        sky.show(frame, backdrop && !isStaged);
      },
      dispose(): void {
        sky.dispose();
        cube.dispose();
      },
    };
  },
});
