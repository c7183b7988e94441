import { InputError, messageOf } from '@/lib/errors';
import { english, msg } from '@/lib/i18n/text';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { cancellationOf } from '@/lib/protocol/cancellation';
import { envelopeIn, hasEnvelope } from '@/lib/protocol/envelope';
import { kindOf } from '@/lib/protocol/message';
import { CONSOLE_SUBJECT } from '@/lib/session/calls';
import { frameOf } from '@/proxy/pipeline/frame';
import type { Channel, Outgoing } from '@/proxy/transports/channel';
import type { Requests } from './requests';

interface Owner {
  /** Whether the request in this History row still awaits its answer. */
  isPending: (row: number) => boolean;
  onChange: () => void;
}

/** What the user sends by hand, from the Console. */
export class SentByHand {
  /** The History row of the latest message. */
  lastRow: number | undefined;
  /** The function that cancels each request, by its row. */
  private readonly cancellers = new Map<number, () => void>();

  constructor(private readonly owner: Owner) {}

  /** Sends a frame exactly as the user typed it. Resolves with its History row, as soon as it has left. */
  send(
    channel: Channel,
    requests: Requests,
    { frame, headers }: Pick<Outgoing, 'frame' | 'headers'>,
  ): Promise<number> {
    const kinds = frame.messages.map(kindOf);
    const first = kinds.indexOf('request');
    // Over Streamable HTTP, a modern client cancels a request by closing its stream.
    const isModernHttp = channel.kind === 'http' && hasEnvelope(frame.messages[first]?.params);
    const stream = isModernHttp ? new AbortController() : undefined;
    this.forgetSettled();
    return new Promise((resolve, reject) => {
      const onSent: Outgoing['onSent'] = ({ rows }) => {
        for (const [index, row] of rows.entries()) {
          if (kinds[index] !== 'request') continue;
          this.cancellers.set(row, () => {
            if (request && index === first) requests.abandon(request, 'cancelled');
            if (stream && index === first) stream.abort();
            else notifyCancelled(channel, frame.messages[index] ?? {});
          });
        }
        this.lastRow = rows[first] ?? rows[0] ?? 0;
        this.owner.onChange();
        resolve(this.lastRow);
      };
      const onFailure = (error: unknown): void => {
        if (error) reject(new InputError(msg`It could not be sent: ${messageOf(error)}`));
      };
      const links = { subject: CONSOLE_SUBJECT };
      const outgoing = { frame, headers, links, onSent, signal: stream?.signal };
      const getsNoAnswer = first < 0 && (kinds[0] === 'notification' || kinds[0] === 'response');
      const request = getsNoAnswer ? undefined : requests.send(channel, outgoing);
      if (!request) channel.send(outgoing).catch(onFailure);
      void request?.sending.then(onFailure);
      // As after any handshake, later HTTP requests name the version that the server chose.
      void request?.outcome.then(({ answer }) => {
        const version = stringAt(answer?.response, 'result', 'protocolVersion') ?? '';
        if (answer?.method === 'initialize' && /^[!-~]+$/.test(version))
          channel.setProtocolVersion?.(version);
      });
    });
  }

  /** Cancels every request that has no answer yet. */
  cancel(): void {
    this.forgetSettled();
    for (const cancel of this.cancellers.values()) cancel();
    this.cancellers.clear();
  }

  private forgetSettled(): void {
    for (const row of this.cancellers.keys())
      if (!this.owner.isPending(row)) this.cancellers.delete(row);
  }
}

function notifyCancelled(channel: Channel, { id = null, method, params }: JsonObject): void {
  // The specification does not let a client cancel `initialize`.
  if (method === 'initialize') return;
  const frame = frameOf(cancellationOf(id, english`Cancelled by the user`, envelopeIn(params)));
  // If the notification cannot be delivered, History shows that.
  channel.send({ frame }).catch(() => undefined);
}
