// Who is there and what they say.
import { t } from '../../../shared/language/translate';
import { Allowance } from '../../../shared/session/allowance';
import type { SessionEvent } from '../../../shared/session/contract';
import { RATES } from '../../../shared/session/limits';
import type { Farewell, Player } from '../../../shared/session/protocol';
import { plainLine } from '../../../shared/session/text';
import { useLayout } from '../../state/layout';
import { addLine, useSession } from '../../state/session';
import { toast } from '../../state/toasts';
import { Connection } from './connection';
import { addPresence, presences } from './presence';

const typing = new Allowance(RATES.typing);

/** False if lines are coming too fast. Ours appears when it comes back, so that all see one order. */
export function say(typed: string): boolean {
  const text = plainLine(typed);
  if (text && !typing.take()) return false;
  if (text) Connection.current?.send({ type: 'chat', text });
  return true;
}

export function showsSessionPanel({ inspector, side }: ReturnType<typeof useLayout.getState>): boolean {
  return inspector && side === 'stage';
}

function announce(text: string, speaker?: Player): void {
  addLine(text, speaker);
  if (useSession.getState().phase === 'open' && !showsSessionPanel(useLayout.getState()))
    toast(speaker ? t('{{name}}: {{text}}', { name: speaker.name, text }) : text);
}

function leavingOf({ name }: Player, why: Farewell): string {
  if (why === 'left') return t('{{name}} has left.', { name });
  return why === 'removed' ? t('{{name}} was removed.', { name }) : t('{{name}} was disconnected.', { name });
}

/** A host may say anything, so the list stays within the limit, and holds no one twice. */
function addPlayer(player: Player): boolean {
  const { players, limit } = useSession.getState();
  if (players.length >= limit || presences.has(player.id)) return false;
  addPresence(player.id);
  useSession.setState({ players: [...players, player] });
  return true;
}

/** Other events are ignored. */
export function hearCompany(event: SessionEvent): void {
  const { players, you } = useSession.getState();
  const playerOf = (id: number): Player | undefined => players.find((player) => player.id === id);
  const time = performance.now();
  if (event.type === 'welcome') {
    useSession.setState({ you: event.you, name: event.session, limit: event.limit });
    event.players.forEach(addPlayer);
  } else if (event.type === 'joined') {
    if (addPlayer(event.player)) announce(t('{{name}} has joined.', { name: event.player.name }));
  } else if (event.type === 'poses') {
    for (const [id, pose] of event.poses) if (id !== you) presences.get(id)?.trail.add(pose, time);
  } else if (event.type === 'chat') {
    const presence = presences.get(event.from);
    if (!presence) return;
    presence.said = { text: event.text, time };
    announce(event.text, playerOf(event.from));
  } else if (event.type === 'left') {
    const player = playerOf(event.id);
    if (!player) return;
    presences.delete(player.id);
    useSession.setState({ players: players.filter((each) => each !== player) });
    announce(leavingOf(player, event.why));
  }
}
