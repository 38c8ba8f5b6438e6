import { t } from '../../../shared/language/translate';
import type { JoiningRequest, Parcel } from '../../../shared/session/contract';
import { host } from '../../host';
import { showPanel } from '../../state/dialogs';
import { removeTab, showDocument, showTab, tabOf, useDocument } from '../../state/document';
import { addLine, useSession } from '../../state/session';
import { useStage } from '../../state/stage';
import { inTurn, showFailure } from '../../state/task';
import { hearCompany } from './company';
import { declaration } from './declaration';
import { Follower } from './following';
import { documentOf } from './parcels';
import { begin, leaveSession, showSharedStage } from './session';

export function joinSession(request: JoiningRequest): void {
  let latest: Parcel | undefined;
  const connection = begin(host.joinSession(request), (event) => {
    if (event.type === 'waiting') useSession.setState({ phase: 'waiting' });
    else if (event.type === 'progress') useSession.setState({ progress: event.share < 1 ? event.share : null });
    else if (event.type === 'camera' || event.type === 'timeline') follower.hear(event);
    else if (event.type === 'parcel') {
      // One that has not been opened yet is passed over.
      if (!latest) void inTurn(() => receive(take(), connection.signal));
      latest = event.parcel;
      if (useSession.getState().phase === 'receiving') showPanel(null);
    } else hearCompany(event);
    if (event.type === 'welcome') useSession.setState({ phase: 'receiving' });
  });
  const follower = new Follower(connection.signal);
  const take = (): Parcel => {
    const parcel = latest as Parcel;
    latest = undefined;
    return parcel;
  };
}

/** A later model takes the place of the one before, unless the guest has edited or saved that. Other tabs are left alone. */
async function receive(parcel: Parcel, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  const opened = await documentOf(parcel).catch((error) => showFailure(t('The shared model could not be read'), error));
  if (signal.aborted) return;
  const { shared: old } = useSession.getState();
  if (!opened) return old ? undefined : leaveSession();
  const shown = useDocument.getState().tabId;
  const wasOnStage = useStage.getState().scene === declaration;
  useSession.setState({ phase: 'open', shared: { model: opened.model, tab: showDocument(opened) } });
  if (old) {
    addLine(t('The host has shared {{name}}.', { name: parcel.name }));
    if (shown !== old.tab) showTab(shown);
    const tab = tabOf(old.tab);
    if (tab?.model === old.model && tab.future.length === 0 && !tab.file?.home) removeTab(old.tab);
  }
  // A hidden window gets no further until it is shown, and others must not wait for that.
  if (!old || wasOnStage) void showSharedStage();
}
