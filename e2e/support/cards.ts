// Flat models whose every pixel can be worked out.
import { X_HEADER, xMatrix } from '../../shared/testing/models';

export function card({ colour = '1;1;1;1', texture = '', extra = '', z = 0, size = 1, name = 'Card' } = {}): string {
  return `Mesh ${name} { 4; ${-size};${size};${z};, ${size};${size};${z};, ${size};${-size};${z};, ${-size};${-size};${z};; 1; 4;0,1,2,3;;
    MeshTextureCoords { 4; 0;0;, 1;0;, 1;1;, 0;1;; }
    MeshMaterialList { 1; 1; 0; Material ${name}Paint { ${colour};; 0; 0;0;0;; 0;0;0;; ${texture && `TextureFilename { "${texture}"; }`} } }
    ${extra} }`;
}

export const xFile = (...objects: string[]): string => X_HEADER + objects.join('\n');

const slide = (name: string, to: string, ticks: number): string =>
  `AnimationSet ${name} { Animation { { Mover } AnimationKey { 2; 2; 0;3;0,0,0;;, ${ticks};3;${to};;; } } }`;

/** A small red card, skinned to a bone, before a large blue one. One clip slides it right and another up. */
export const SLIDER = xFile(
  'AnimTicksPerSecond { 10; }',
  `Frame Stage { ${card({ colour: '0;0;1;1', z: 0.1, size: 4, name: 'Wall' })} Frame Mover { FrameTransformMatrix { ${xMatrix()} } }`,
  card({ colour: '1;0;0;1', size: 0.5, extra: `SkinWeights { "Mover"; 4; 0,1,2,3; 1,1,1,1; ${xMatrix()} }` }),
  '}',
  slide('Right', '3,0,0', 20),
  slide('Up', '0,3,0', 40),
);

export const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
