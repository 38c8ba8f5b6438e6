// What each program needs of a file. docs/targets.md gives the source of every rule.
import type { TextEncoding } from '../model/model';
import type { XFormat } from '../model/native';
import type { ExportFormat } from './options';

export interface Target {
  readonly label: string;
  /** The first is the usual one. */
  readonly formats: readonly ExportFormat[];
  /** The `.x` encodings that it reads, where that is not all. The first stands in for the others. */
  readonly xFormats?: readonly XFormat[];
  readonly encoding?: TextEncoding;
  /** Only what D3DX's parser takes: plain ASCII names, 32-bit floats, and no object without a template. */
  readonly strictSyntax?: boolean;
  /** The rest pose in world space, with no frames, skins or clips. */
  readonly static?: boolean;
  /** All clips on one timeline that counts whole frames. */
  readonly oneTimeline?: boolean;
  readonly inlineMaterials?: boolean;
  readonly texturePaths?: 'bare' | 'idtech4' | 'quake3' | 'unreal';
  readonly imageTypes?: readonly string[];
  readonly embedsImages?: boolean;
  /** `single`: one material to a mesh. `grouped`: one Multi/Sub-Object material for the whole file. */
  readonly materials?: 'single' | 'grouped';
  /** Every mesh has UVs and a material. */
  readonly needsMapping?: boolean;
  readonly oneUvSet?: boolean;
  readonly oneNormalPerVertex?: boolean;
  readonly mostVertices?: number;
  readonly mostMeshes?: number;
  readonly mostMaterials?: number;
}

const TARGET_LIST = {
  d3dx: { label: 'D3DX (DirectX 9)', formats: ['x'], strictSyntax: true },
  mmd: {
    label: 'MikuMikuDance',
    formats: ['x'],
    xFormats: ['text'],
    encoding: 'shift_jis',
    strictSyntax: true,
    static: true,
    imageTypes: ['bmp', 'tga', 'png', 'jpg', 'jpeg', 'sph', 'spa'],
  },
  openbve: { label: 'OpenBVE', formats: ['x'], static: true, inlineMaterials: true, texturePaths: 'bare' },
  darkbasic: {
    label: 'DarkBASIC and GameGuru',
    formats: ['x'],
    strictSyntax: true,
    oneTimeline: true,
    mostMeshes: 100,
    mostVertices: 65535,
  },
  luanti: {
    label: 'Luanti (Minetest)',
    formats: ['x', 'glb', 'gltf'],
    xFormats: ['text', 'binary'],
    oneTimeline: true,
    embedsImages: false,
    mostMaterials: 6,
  },
  idtech4: {
    label: 'id Tech 4 (Doom 3)',
    formats: ['ase'],
    static: true,
    materials: 'single',
    needsMapping: true,
    oneUvSet: true,
    texturePaths: 'idtech4',
  },
  quake3: {
    label: 'Quake 3 (q3map2)',
    formats: ['ase'],
    static: true,
    materials: 'single',
    needsMapping: true,
    oneUvSet: true,
    oneNormalPerVertex: true,
    texturePaths: 'quake3',
  },
  unreal: {
    label: 'Unreal Tournament 2004',
    formats: ['ase'],
    static: true,
    materials: 'grouped',
    needsMapping: true,
    texturePaths: 'unreal',
  },
} as const satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGET_LIST;
export const TARGETS: Readonly<Record<TargetName, Target>> = TARGET_LIST;
export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];
