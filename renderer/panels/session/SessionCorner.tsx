import { Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { t, tn } from '../../../shared/language/translate';
import { showsSessionPanel } from '../../stage/together/company';
import { answerKnock } from '../../stage/together/hosting';
import { showSide, useLayout } from '../../state/layout';
import { useSession } from '../../state/session';

/** Whatever else is shown, the user sees that a session is open, and who asks to come in. It never takes the keyboard. */
export function SessionCorner(): ReactElement | null {
  const { phase, name, players, knocks } = useSession();
  const showsPanel = useLayout(showsSessionPanel);
  if (phase !== 'open') return null;
  return (
    <aside className="session-corner" aria-label={t('Requests to join')} aria-live="polite">
      {knocks.length > 1 && (
        <button type="button" className="button float" onClick={() => knocks.map(({ id }) => answerKnock(id, true))}>
          {t('Let all {{waiting}} in', { waiting: knocks.length })}
        </button>
      )}
      {knocks.map(({ id, name, address }) => (
        <div key={id} className="float knock">
          <p>
            {t('{{name}} asks to join.', { name })} <span className="hint">{address}</span>
          </p>
          <button
            type="button"
            className="button primary"
            aria-label={t('Let {{name}} in', { name })}
            onClick={() => answerKnock(id, true)}
          >
            {t('Let in')}
          </button>
          <button
            type="button"
            className="button"
            aria-label={t('Refuse {{name}}', { name })}
            onClick={() => answerKnock(id, false)}
          >
            {t('Refuse')}
          </button>
        </div>
      ))}
      {!showsPanel && (
        <button type="button" className="button float" onClick={() => showSide('stage')}>
          <Users size={14} />
          {tn(players.length, '{{name}}: {{count}} player', '{{name}}: {{count}} players', { name })}
        </button>
      )}
    </aside>
  );
}
