import { ModelExchange } from '@/lib/chat/exchange';
import type { ExchangeState } from '@/lib/chat/exchange-state';
import { InputError } from '@/lib/errors';
import { isAboutModel } from '@/lib/trace/events';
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
      return history.modelRows.linkedTo(index).map((linked) => history.row(linked));
    },
  };
}

function exchangeState(trace: Trace, seq: number): ExchangeState {
  const { history } = trace;
  const index = history.modelRows.rowOfRequest.get(seq);
  const row = index === undefined ? undefined : history.row(index);
  const request = row && trace.event(row.event);
  if (!row || request?.kind !== 'model-request')
    throw new InputError('This trace has no such request to a model.');
  const exchange = new ModelExchange(request);
  const chunks: Buffer[] = [];
  for (const position of history.modelRows.responses.get(row.index) ?? []) {
    const event = trace.event(position);
    if (!isAboutModel(event) || event.kind === 'chat' || event.kind === 'model-request') continue;
    exchange.add(event);
    if (event.kind === 'model-chunk')
      chunks.push(
        event.rawBase64 ? Buffer.from(event.rawBase64, 'base64') : Buffer.from(event.raw),
      );
  }
  const { status, response, reader, reply, firstTokenMs, failure } = exchange;
  return {
    row,
    status,
    head: response && { status: response.status, headers: response.headers },
    body: wireText(Buffer.concat(chunks)),
    reply: reader && reply,
    firstTokenMs,
    diagnosis: failure?.diagnosis,
  };
}
