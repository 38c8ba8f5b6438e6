// The English text is its own key, so code reads as the interface does.
import { createInstance, type i18n as I18n } from 'i18next';

export type Values = Readonly<Record<string, string | number>>;

export const i18n: I18n = createInstance();
void i18n.init({
  lng: 'en',
  fallbackLng: false,
  resources: {},
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false },
});

/** `t('Saved {{name}}.', { name })`, in the user's language. A `context` among the values tells apart two senses of a word. */
export function t(text: string, values?: Values): string {
  return i18n.t(text, { replace: values, context: values?.context as string | undefined });
}

/** `tn(count, '{{count}} file', '{{count}} files')`. Japanese and Korean have one form, whose key is `many`. */
export function tn(count: number, one: string, many: string, values?: Values): string {
  return i18n.t(many, { defaultValue: count === 1 ? one : many, replace: { ...values, count: count.toLocaleString('en') } });
}

/** Marks text in a constant for translation. Whatever shows it passes it to `t`. */
export function msg<const Text extends string>(text: Text): Text {
  return text;
}
