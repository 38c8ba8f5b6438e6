import { InvalidArgumentError, Option } from 'commander';
import { TEXT_ENCODINGS, type TextEncoding } from '../../shared/model/model';

const ALIASES: Readonly<Record<string, TextEncoding>> = {
  sjis: 'shift_jis',
  cp932: 'shift_jis',
  windows31j: 'shift_jis',
  euckr: 'cp949',
  gb2312: 'gbk',
  cp936: 'gbk',
  cp950: 'big5',
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  latin1: 'windows-1252',
  utf16: 'utf-16le',
};

const simplified = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

export function encodingOption(flags: string, description: string): Option {
  return new Option(flags, description).choices(TEXT_ENCODINGS).argParser((given) => {
    const encoding =
      TEXT_ENCODINGS.find((each) => simplified(each) === simplified(given)) ??
      new Map(Object.entries(ALIASES)).get(simplified(given));
    if (!encoding) throw new InvalidArgumentError(`Allowed choices are ${TEXT_ENCODINGS.join(', ')}.`);
    return encoding;
  });
}
