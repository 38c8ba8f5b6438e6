// What the app remembers between runs. A new field needs a default, so that older files still load.
import { z } from 'zod';
import { EXPORT_FORMATS, TEXTURE_PATH_RULES, TEXTURE_RULES } from './export/options';
import { TARGET_NAMES } from './export/targets';
import { TEXT_ENCODINGS } from './model/model';
import { X_FORMATS } from './model/native';

export const OPTIONS_VERSION = 1;

export const optionsSchema = z.object({
  version: z.literal(OPTIONS_VERSION),
  export: z
    .object({
      format: z.enum(EXPORT_FORMATS).default('x'),
      xFormat: z.enum(X_FORMATS).default('text'),
      encoding: z.enum(TEXT_ENCODINGS).nullable().default(null),
      animationOnly: z.boolean().default(false),
      texturePaths: z.enum(TEXTURE_PATH_RULES).default('auto'),
      textures: z.enum(TEXTURE_RULES).default('leave'),
      target: z.enum(TARGET_NAMES).nullable().default(null),
    })
    .prefault({}),
  view: z
    .object({
      theme: z.enum(['system', 'dark', 'light']).default('system'),
      language: z.enum(['system', 'en', 'ja', 'ko']).default('system'),
      lighting: z.string().default('classic'),
      grid: z.boolean().default(true),
      axes: z.boolean().default(true),
      wireframe: z.boolean().default(false),
      skeleton: z.boolean().default(false),
      backFaces: z.boolean().default(false),
    })
    .prefault({}),
  /** Which panels are unfolded, their tabs, and their sizes in pixels. */
  layout: z
    .object({
      outliner: z.boolean().default(true),
      inspector: z.boolean().default(true),
      dock: z.boolean().default(true),
      tab: z.enum(['timeline', 'mixer', 'keys', 'data', 'uv', 'file', 'doctor']).default('timeline'),
      side: z.enum(['details', 'look', 'stage']).default('details'),
      outlinerWidth: z.number().default(240),
      inspectorWidth: z.number().default(300),
      timelineHeight: z.number().default(166),
      tablesHeight: z.number().default(280),
    })
    .prefault({}),
  /** Electron's window. With no place, it is centred. */
  window: z
    .object({
      x: z.int().optional(),
      y: z.int().optional(),
      width: z.int().default(1360),
      height: z.int().default(860),
      maximised: z.boolean().default(false),
    })
    .prefault({}),
  /** The values of looks, effects and scenes, by id. Each checks its own as it reads them. */
  settings: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
  recent: z.array(z.string()).default([]),
});

export type Options = z.infer<typeof optionsSchema>;
export type SavedExportOptions = Options['export'];
export type OptionsChange = { readonly [Part in Exclude<keyof Options, 'version' | 'recent'>]?: Partial<Options[Part]> };

export function withChange<Target extends OptionsChange>(old: Target, change: OptionsChange): Target {
  const parts = Object.entries(change).map(([part, fields]) => [part, { ...old[part as keyof OptionsChange], ...fields }]);
  return { ...old, ...Object.fromEntries(parts) };
}

export function defaultOptions(): Options {
  return optionsSchema.parse({ version: OPTIONS_VERSION });
}
