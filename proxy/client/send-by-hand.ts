import { InputError, messageOf } from '@/lib/errors';
import { stringAt } from '@/lib/json/value';
import { kindOf } from '@/lib/protocol/message';
import { CONSOLE_SUBJECT } from '@/lib/session/calls';
import type { Channel, Outgoing } from '@/proxy/transports/channel';
import type { Requests } from './requests';

/** Sends a frame exactly as the user typed it. Resolves with its History row, as soon as it has left. */
export function sendByHand(
  channel: Channel,
  requests: Requests,
  { frame, headers }: Pick<Outgoing, 'frame' | 'headers'>,
): Promise<number> {
  const kinds = frame.messages.map(kindOf);
  return new Promise((resolve, reject) => {
    const onSent: Outgoing['onSent'] = ({ rows }) => {
      resolve(rows[kinds.indexOf('request')] ?? rows[0] ?? 0);
    };
    const onFailure = (error: unknown): void => {
      if (error) reject(new InputError(`It could not be sent: ${messageOf(error)}`));
    };
    const outgoing = { frame, headers, links: { subject: CONSOLE_SUBJECT }, onSent };
    if (!kinds.includes('request') && (kinds[0] === 'notification' || kinds[0] === 'response')) {
      channel.send(outgoing).catch(onFailure);
      return;
    }
    const request = requests.send(channel, outgoing);
    void request.sending.then(onFailure);
    // As after any handshake, later HTTP requests name the version that the server chose.
    void request.outcome.then(({ answer }) => {
      const version = stringAt(answer?.response, 'result', 'protocolVersion') ?? '';
      if (answer?.method === 'initialize' && /^[!-~]+$/.test(version))
        channel.setProtocolVersion?.(version);
    });
  });
}
