// Text `.x` files double the backslashes in strings, though many exporters do not.
import type { TextEncoding } from '../../model/model';

/** In Shift-JIS, GBK and Big5 a character can end in a backslash's byte. Misread, it must be left alone. */
function mayHideCharacter(text: string, encoding: TextEncoding): boolean {
  // Big5 misread as Shift-JIS gives half-width katakana, which can also end a real folder's name.
  if (/[\uff61-\uff9f]\\\.\w+$/.test(text)) return true;
  return (encoding.startsWith('windows') ? /\P{ASCII}\\/u : /[\udc80-\udcff]\\/u).test(text);
}

export function undoubleBackslashes(text: string, encoding: TextEncoding): string {
  const doubled = !text.replaceAll('\\\\', '').includes('\\');
  return doubled && !mayHideCharacter(text, encoding) ? text.replaceAll('\\\\', '\\') : text;
}

export function doubleBackslashes(text: string, encoding: TextEncoding): string {
  return mayHideCharacter(text, encoding) ? text : text.replaceAll('\\', '\\\\');
}
