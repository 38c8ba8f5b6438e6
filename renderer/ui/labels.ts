import type { ExportFormat } from '../../shared/export/options';
import { TARGET_NAMES, TARGETS } from '../../shared/export/targets';
import type { TextEncoding } from '../../shared/model/model';
import type { XFormat } from '../../shared/model/native';

export const FORMAT_LABELS: Readonly<Record<ExportFormat, string>> = {
  x: 'DirectX (.x)',
  ase: '3ds Max ASCII (.ase)',
  glb: 'glTF binary (.glb)',
  gltf: 'glTF (.gltf)',
};

export const X_FORMAT_LABELS: Readonly<Record<XFormat, string>> = {
  text: 'Text',
  binary: 'Binary',
  'text-compressed': 'Compressed text',
  'binary-compressed': 'Compressed binary',
};

export const ENCODING_LABELS: Readonly<Record<TextEncoding, string>> = {
  'utf-8': 'UTF-8',
  shift_jis: 'Shift-JIS (Japanese)',
  cp949: 'CP949 (Korean)',
  gbk: 'GBK (Simplified Chinese)',
  big5: 'Big5 (Traditional Chinese)',
  'windows-1252': 'Windows-1252 (Western)',
  'windows-1251': 'Windows-1251 (Cyrillic)',
  'windows-1250': 'Windows-1250 (Central European)',
  'utf-16le': 'UTF-16',
  'utf-16be': 'UTF-16 big-endian',
};

export const PROJECTION_LABELS = { perspective: 'Perspective', front: 'Front', side: 'Side', top: 'Top' } as const;

export const TARGET_OPTIONS = [
  [null, 'Any program'] as const,
  ...TARGET_NAMES.map((name) => [name, TARGETS[name].label] as const),
];

export function optionsOf<Key extends string>(
  labels: Readonly<Record<Key, string>>,
  keys: readonly Key[] = Object.keys(labels) as Key[],
): [Key, string][] {
  return keys.map((key) => [key, labels[key]]);
}

/** A name for showing. Bytes that the encoding cannot read appear as replacement characters. */
export function shownName({ name }: { readonly name: string }, unnamed: string): string {
  return name.toWellFormed() || unnamed;
}
