import { ModelExchange } from '@/lib/chat/exchange';
import type { ApiKind, ModelMessage, ModelRequest, Reply, ToolStyle } from '@/lib/model/api';
import { APIS } from '@/lib/model/apis';
import { stringifyJson } from '@/lib/json/text';
import type { HeaderList } from '@/lib/protocol/transport';
import type { EventBody } from '@/lib/trace/events';

export interface ExchangeSettings {
  api?: ApiKind;
  toolStyle?: ToolStyle;
  baseUrl?: string;
  keyFrom?: string;
  tap?: boolean;
  request?: Partial<ModelRequest>;
  status?: number;
  headers?: HeaderList;
}

export const USER: ModelMessage = { role: 'user', parts: [{ type: 'text', text: '我有点饿' }] };

/** Server-sent events with this data. A string is sent as it is. */
export const sse = (...events: unknown[]) =>
  events
    .map((data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`)
    .join('');

export const requestText = (api: ApiKind, request: Partial<ModelRequest> = {}) =>
  stringifyJson(
    APIS[api].writeRequest({ model: 'm', system: '', messages: [USER], tools: [], ...request }),
  );

/** The request that follows a reply, in which each call has a result. */
export function requestAfter(reply: Reply, api: ApiKind, model = 'm') {
  const parts = [{ type: 'text' as const, text: 'ok' }];
  const outputs = reply.calls.map(({ id, name }) => ({ id, name, parts, isError: false }));
  const messages: ModelMessage[] = [
    USER,
    { role: 'assistant', reply },
    outputs.length > 0 ? { role: 'tool', outputs } : USER,
  ];
  return requestText(api, { model, messages });
}

/** Reads events as a trace would give them, with no trace. */
export function exchangeOfEvents([request, ...rest]: EventBody[]) {
  const stamp = { seq: 7, time: 0, run: 1 };
  const exchange = new ModelExchange({ ...stamp, ...request } as never);
  for (const event of rest) exchange.add({ ...stamp, request: 7, ...event } as never);
  return exchange;
}

/** An exchange whose response was this text. */
export function exchangeOf(raw: string, settings: ExchangeSettings = {}) {
  const { api = 'chat-completions', baseUrl = 'https://llm.test/v1', request, ...rest } = settings;
  const { status = 200, headers = [], ...keys } = rest;
  const sent = { url: baseUrl + APIS[api].path, headers: [], raw: requestText(api, request) };
  return exchangeOfEvents([
    { from: 'client', kind: 'model-request', api, model: request?.model ?? 'm', ...sent, ...keys },
    { from: 'server', kind: 'model-response', request: 7, status, headers },
    { from: 'server', kind: 'model-chunk', request: 7, raw },
    { from: 'inspector', kind: 'model-end', request: 7 },
  ]);
}
