// Settings whose options come from the model. They are remembered by name, for each of the last few files.
import { z } from 'zod';
import type { Id, Model } from '../../../shared/model/model';
import { useDocument } from '../../state/document';
import { changeOptions, useOptions } from '../../state/options';

const SETTINGS_ID = 'stage.choices';
const FILES_REMEMBERED = 20;

export interface ModelChoice {
  /** Unique, like `walk.idle`, and never changes. */
  readonly id: string;
  /** Marked with `msg`, as is `none`. */
  readonly label: string;
  readonly among: 'frames' | 'clips';
  /** What choosing nothing is called. */
  readonly none: string;
  guess(model: Model): Id | null;
  /** It has a use only while one of its scene's parameters has this value. */
  readonly onlyWith?: { readonly parameter: string; readonly value: string };
}

/** The place tells namesakes apart. */
const savedSchema = z.record(z.string(), z.object({ name: z.string(), place: z.number() }).nullable()).catch({});

function savedChoices(): { key: string; saved: z.infer<typeof savedSchema> } {
  const key = `file ${useDocument.getState().file?.name}`;
  return { key, saved: savedSchema.parse(useOptions.getState().settings[SETTINGS_ID]?.[key]) };
}

/** Too slow for a step. A scene asks as it is built, and is built again when the answer changes. */
export function chosenIn(model: Model, choice: ModelChoice): Id | null {
  const saved = savedChoices().saved[choice.id];
  if (saved === null) return null;
  const parts = model[choice.among];
  const found = saved && [parts[saved.place], ...parts].find((part) => part?.name === saved.name);
  return found ? found.id : choice.guess(model);
}

export function choose(model: Model, choice: ModelChoice, id: Id | null): void {
  const { key, saved } = savedChoices();
  const parts = model[choice.among];
  const place = parts.findIndex((part) => part.id === id);
  const others = Object.entries(useOptions.getState().settings[SETTINGS_ID] ?? {}).filter(([each]) => each !== key);
  const own = { ...saved, [choice.id]: place < 0 ? null : { name: parts[place].name, place } };
  changeOptions({ settings: { [SETTINGS_ID]: Object.fromEntries([...others, [key, own]].slice(-FILES_REMEMBERED)) } });
}
