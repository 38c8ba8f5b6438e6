import { type ReactElement, useEffect, useState } from 'react';
import { t } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import type { NetworkInterface } from '../../../shared/session/contract';
import { parsePort } from '../../../shared/session/invitation';
import { LOOPBACK, SESSION_LIMITS } from '../../../shared/session/limits';
import { documentStem } from '../../actions/files/write';
import { host } from '../../host';
import { hostSession } from '../../stage/together/hosting';
import { describeOffer, type Offer, offerOf } from '../../stage/together/parcels';
import { useSession } from '../../state/session';
import { changeValues, valuesOf } from '../../state/settings';
import { sentenceOf } from '../../state/task';
import { parseNumber } from '../../ui/parse-number';
import { Notes, Row } from '../../ui/Section';
import { Select } from '../../ui/Select';
import { remembered } from './remembered';
import { Entry, problemWithNames, SessionForm } from './SessionForm';

export function HostDialog({ model }: { readonly model: Model }): ReactElement {
  const [typed, setTyped] = useState(() => {
    const { name, session, limit, port } = valuesOf(remembered);
    return { name, limit, port, session: session || documentStem().slice(0, SESSION_LIMITS.nameLength) };
  });
  const [address, setAddress] = useState(LOOPBACK);
  const [found, setFound] = useState<readonly [Offer, readonly NetworkInterface[]]>();
  const [offer, interfaces = []] = found ?? [];
  useEffect(() => {
    Promise.all([offerOf(model), host.networkInterfaces()]).then(setFound, (error) =>
      useSession.setState({ problem: sentenceOf(error) }),
    );
  }, [model]);

  const start = (offered: Offer): string | undefined => {
    const [port, limit = 0, most] = [parsePort(typed.port), parseNumber(typed.limit), SESSION_LIMITS.players];
    const problem = problemWithNames(typed.name, typed.session);
    if (problem) return problem;
    if (!(Number.isInteger(limit) && limit >= 2 && limit <= most)) return t('The player limit is from 2 to {{most}}.', { most });
    if (!port) return t('A port is a number from 1 to 65535.');
    changeValues(remembered, typed);
    void hostSession({ ...typed, address, port, limit }, offered);
    return undefined;
  };
  const entry = (key: keyof typeof typed): ReactElement => (
    <Entry
      label={t(remembered.parameters[key].label)}
      value={typed[key]}
      onChange={(text) => setTyped({ ...typed, [key]: text })}
    />
  );
  return (
    <SessionForm title={t('Host a shared stage')} action={t('Host')} onSubmit={offer && (() => start(offer))}>
      {entry('name')}
      {entry('session')}
      {entry('limit')}
      <Row label={t('Open to')}>
        <Select
          label={t('Open to')}
          value={address}
          options={[
            [LOOPBACK, t('This computer only')],
            ...interfaces.map((each) => [each.address, t('The network of {{name}} ({{address}})', { ...each })] as const),
          ]}
          onChange={setAddress}
        />
      </Row>
      {entry('port')}
      <section className="forecast" aria-label={t('Guests will get')}>
        <strong>{t('Guests will get')}</strong>
        {offer && <Notes notes={describeOffer(offer)} />}
      </section>
      <p className="hint">
        {t('A guest needs the code and your consent, and cannot reach your files or change your model. Traffic is encrypted.')}
      </p>
    </SessionForm>
  );
}
