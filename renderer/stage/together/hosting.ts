import { msg, t } from '../../../shared/language/translate';
import type { HostingRequest } from '../../../shared/session/contract';
import { desktop, host } from '../../host';
import { ask, showPanel, useDialogs, whileBusy } from '../../state/dialogs';
import { tabOf, useDocument } from '../../state/document';
import { addLine, hasGuests, useSession } from '../../state/session';
import { sentenceOf } from '../../state/task';
import { hearCompany } from './company';
import { Connection } from './connection';
import { lead } from './following';
import { describeOffer, type Offer, offerOf, parcelOf } from './parcels';
import { begin, leaveSession, showSharedStage } from './session';

export async function hostSession(request: Omit<HostingRequest, 'parcel'>, offer: Offer): Promise<void> {
  const parcel = await parcelOf(offer).catch((error) => void useSession.setState({ problem: sentenceOf(error) }));
  // The dialog may have been closed meanwhile.
  if (!parcel || useDialogs.getState().panel !== 'host') return;
  const connection = begin(host.hostSession({ ...request, parcel }), (event) => {
    if (event.type === 'listening') useSession.setState({ invitation: event.invitation });
    else if (event.type === 'knocks') useSession.setState({ knocks: event.knocks });
    else hearCompany(event);
    if (event.type !== 'welcome') return;
    useSession.setState({ phase: 'open', shared: { model: offer.model, tab: offer.tab } });
    showPanel(null);
    lead(connection);
    void showSharedStage();
  });
  // Electron's window asks by closing its tabs.
  if (!desktop) addEventListener('beforeunload', (event) => hasGuests() && event.preventDefault(), { signal: connection.signal });
}

/** Sends the open model in the place of the one that guests have. */
export async function shareAgain(): Promise<void> {
  const [{ model }, connection] = [useDocument.getState(), Connection.current];
  if (!model || !connection) return;
  const offer = await whileBusy(offerOf(model));
  const isAgreed = await ask({ title: t('Guests will get'), details: describeOffer(offer), answers: [msg('Share')] });
  const parcel = isAgreed && (await parcelOf(offer));
  if (!parcel || connection.signal.aborted || !tabOf(offer.tab)) return;
  connection.send({ type: 'share', parcel });
  useSession.setState({ shared: { model, tab: offer.tab } });
  addLine(t('The host has shared {{name}}.', { name: parcel.name }));
}

export async function mayEndSession(): Promise<boolean> {
  return !hasGuests() || (await ask({ title: t('End the session for everyone?'), answers: [msg('End the session')] })) !== null;
}

export async function endSession(): Promise<void> {
  if (await mayEndSession()) leaveSession();
}

export function answerKnock(id: number, admits: boolean): void {
  Connection.current?.send({ type: 'answer', id, admits });
}

export function removePlayer(id: number): void {
  Connection.current?.send({ type: 'remove', id });
}
