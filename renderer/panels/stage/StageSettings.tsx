import type { ReactElement } from 'react';
import { t } from '../../../shared/language/translate';
import { runCommand } from '../../commands/registry';
import { choose, chosenIn, type ModelChoice } from '../../stage/choices';
import type { SceneDeclaration } from '../../stage/scene';
import { SCENES } from '../../stage/scenes';
import { stance } from '../../stage/stance';
import { useDocument } from '../../state/document';
import { useOptions } from '../../state/options';
import { actOnStage, useStage } from '../../state/stage';
import { Parameters } from '../../ui/Parameters';
import { Row, Section } from '../../ui/Section';
import { Select } from '../../ui/Select';

export function StageSettings(): ReactElement {
  const scene = useStage((stage) => stage.scene);
  return (
    <>
      {!scene?.isShared && (
        <Section title={t('Scenes')}>
          <div className="stage-buttons">
            {SCENES.map((each) => (
              <button
                key={each.id}
                type="button"
                className="button"
                aria-pressed={each === scene}
                onClick={() => runCommand(each.id)}
              >
                {t(each.label)}
              </button>
            ))}
          </div>
          {!scene && <p className="hint">{t('See how the model would behave in a game. The stage never changes it.')}</p>}
        </Section>
      )}
      {scene && <SceneSettings scene={scene} />}
    </>
  );
}

function SceneSettings({ scene }: { readonly scene: SceneDeclaration }): ReactElement {
  const { label, hint, actions, choices = [], sections = [] } = scene;
  return (
    <>
      <Section title={t(label)}>
        <p className="hint">{t(hint)}</p>
        {actions && (
          <div className="stage-buttons">
            {actions.map(({ id, label: name, key }) => (
              <button key={id} type="button" className="button" onClick={() => actOnStage(id)}>
                {t(name)}
                {key && <kbd aria-hidden>{key.replace(/^Key/, '')}</kbd>}
              </button>
            ))}
          </div>
        )}
        {choices.map((choice) => (
          <Choice key={choice.id} choice={choice} />
        ))}
        <Parameters owner={scene} />
      </Section>
      {(scene.isShared ? sections : [...sections, stance]).map((section) => (
        <details key={section.id} className="stage-fold">
          <summary>{t(section.label)}</summary>
          <section className="section" aria-label={t(section.label)}>
            <Parameters owner={section} />
          </section>
        </details>
      ))}
    </>
  );
}

function Choice({ choice }: { readonly choice: ModelChoice }): ReactElement | null {
  const model = useDocument((state) => state.model);
  useOptions((options) => options.settings);
  if (!model?.[choice.among].length || choice.applies?.() === false) return null;
  const options = model[choice.among].map(({ id, name }) => [id, name.toWellFormed() || t('Unnamed')] as const);
  return (
    <Row label={t(choice.label)}>
      <Select
        label={t(choice.label)}
        value={chosenIn(model, choice)}
        options={[[null, t(choice.none)], ...options]}
        onChange={(id) => choose(model, choice, id)}
      />
    </Row>
  );
}
