import { LANGUAGES } from '../../shared/language/languages';
import { msg, t } from '../../shared/language/translate';
import { useDocument } from '../state/document';
import { togglePanel, useLayout } from '../state/layout';
import { changeOptions, useOptions } from '../state/options';
import { optionsOf } from '../ui/labels';
import type { Command } from './command';

export function preferenceCommands(): Command[] {
  const { view } = useOptions.getState();
  const modelMade = (language: string): string => t('{{language}} (model-made translation)', { language });
  const languages = { system: t('System'), en: LANGUAGES.en, ja: modelMade(LANGUAGES.ja), ko: modelMade(LANGUAGES.ko) };
  const panels = { outliner: t('Outliner'), inspector: t('Side panel'), dock: t('Lower panel') };
  return [
    ...optionsOf(panels).map(([id, label]) => ({
      id,
      group: msg('Panels'),
      label,
      enabled: useDocument.getState().model !== null,
      checked: useLayout.getState()[id],
      startsGroup: id === 'outliner',
      run: () => togglePanel(id),
    })),
    ...optionsOf({ system: t('System'), dark: t('Dark'), light: t('Light') }).map(([theme, label]) => ({
      id: `theme ${theme}`,
      group: msg('Theme'),
      label,
      checked: view.theme === theme,
      run: () => changeOptions({ view: { theme } }),
    })),
    ...optionsOf(languages).map(([language, label]) => ({
      id: `language ${language}`,
      group: msg('Language'),
      label,
      checked: view.language === language,
      run: () => changeOptions({ view: { language } }),
    })),
  ];
}
