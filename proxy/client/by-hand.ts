import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { InputError, messageOf } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import { objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { kindOf, messagesIn } from '@/lib/protocol/message';
import type { Recorder } from '@/proxy/pipeline/recorder';

type HeadersFor = (message: JsonObject | undefined) => Record<string, string> | undefined;

/**
 * Sends text exactly as it was typed. A transport takes only valid messages, so it is given a
 * stand-in, from which it works out the headers and what to wait for. The recorder then puts the
 * text in its place.
 */
export class ByHand {
  private count = 0;

  constructor(
    private readonly transport: Transport,
    private readonly recorder: Recorder,
  ) {}

  /** Resolves with the History row, as soon as the text has left. */
  send(text: string, headersFor: HeadersFor): Promise<number> {
    const messages = messagesIn(text);
    const message = messages.find((one) => kindOf(one) === 'request') ?? messages[0];
    const standIn = standInFor(message, `by-hand-${++this.count}`);
    return new Promise((resolve, reject) => {
      const forget = this.recorder.substitute(stringifyJson(standIn), { text, onSent: resolve });
      this.transport
        .send(standIn as JSONRPCMessage, { headers: headersFor(message) })
        .catch((error: unknown) => {
          reject(new InputError(`It could not be sent: ${messageOf(error)}`));
        })
        .finally(forget);
      if (message?.method === 'initialize') void this.adoptVersion();
    });
  }

  /** Later HTTP requests name the version that the server chose, as after any handshake. */
  private async adoptVersion(): Promise<void> {
    const outcome = await this.recorder.latest?.outcome;
    const version = stringAt(outcome?.answer?.response, 'result', 'protocolVersion');
    if (version && /^[!-~]+$/.test(version)) this.transport.setProtocolVersion?.(version);
  }
}

/** Whatever is neither a notification nor a response may be answered, if only by a refusal. */
function standInFor(message: JsonObject | undefined, id: string): JsonObject {
  const kind = message && kindOf(message);
  if (kind === 'response') return { jsonrpc: '2.0', id, result: {} };
  const method = stringAt(message, 'method') ?? '';
  const params = { ...objectAt(message, 'params'), standIn: id };
  return { jsonrpc: '2.0', ...(kind !== 'notification' && { id }), method, params };
}
