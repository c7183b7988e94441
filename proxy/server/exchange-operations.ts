import { exchangeIn } from '@/lib/chat/exchange-in';
import type { ExchangeState } from '@/lib/chat/exchange-state';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Workspace } from '@/proxy/connection/workspace';
import { wireText } from '@/proxy/io/wire-text';
import type { Trace } from '@/proxy/store/trace';
import type { Handlers } from './handlers';

export function exchangeOperations(
  workspace: Workspace,
): Pick<Handlers, 'exchange' | 'linkedRows'> {
  return {
    exchange: ({ connection, seq }) => exchangeState(workspace.view(connection).trace, seq),
    linkedRows: ({ connection, index }) => {
      const { history } = workspace.view(connection).trace;
      return history.links.of(index).map((linked) => history.row(linked));
    },
  };
}

function exchangeState(trace: Trace, seq: number): ExchangeState {
  const { history } = trace;
  const index = history.modelRows.rowOfRequest.get(seq);
  const events = index === undefined ? [] : history.eventsOf(index).map((at) => trace.event(at));
  const exchange = exchangeIn(events);
  if (index === undefined || !exchange)
    throw new InputError(msg`This trace has no such request to a model.`);
  const chunks = events
    .filter((event) => event.kind === 'model-chunk')
    .map(({ raw, rawBase64 }) => (rawBase64 ? Buffer.from(rawBase64, 'base64') : Buffer.from(raw)));
  const { status, response, reader, reply, firstTokenMs, failure } = exchange;
  return {
    row: history.row(index),
    status,
    head: response && { status: response.status, headers: response.headers },
    body: wireText(Buffer.concat(chunks)),
    reply: reader && reply,
    mistakes: events.flatMap((event) =>
      event.kind === 'chat' && event.phase === 'call'
        ? event.mistakes.map(({ message }) => ({ call: event.index, message }))
        : [],
    ),
    firstTokenMs,
    diagnosis: failure?.diagnosis,
  };
}
