import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import type { ApiKind } from '../../lib/model/api';

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  /** Each is a name, and the arguments as the model writes them. Only the Responses API has namespaces. */
  calls?: [name: string, args: string, namespace?: string][];
  isCutOff?: boolean;
}

export interface ModelRequestSeen {
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: ReturnType<typeof JSON.parse>;
}

/** A function writes the response itself, or returns a reply to stream. */
export type Scripted =
  | ScriptedReply
  | ((
      request: ModelRequestSeen,
      response: ServerResponse,
    ) => ScriptedReply | undefined | Promise<ScriptedReply | undefined>);

const pieces = (text = '') => text.match(/[^]{1,4}/gu) ?? [];
const named = (data: { type: string }) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;

/** For each API, the server-sent events of a reply. */
export const STREAMS: Record<ApiKind, (reply: ScriptedReply, turn?: number) => string[]> = {
  'chat-completions': ({ text, reasoning, calls = [], isCutOff }, turn = 0) => {
    const deltas = [
      ...pieces(reasoning).map((piece) => ({ reasoning_content: piece })),
      ...pieces(text).map((content) => ({ content })),
      ...calls.flatMap(([name, args], index) =>
        [
          { id: `call_${turn}_${index}`, type: 'function', function: { name, arguments: '' } },
          ...pieces(args).map((piece) => ({ function: { arguments: piece } })),
        ].map((call) => ({ tool_calls: [{ index, ...call }] })),
      ),
    ];
    const finish = isCutOff ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
    return [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: finish }] },
      { choices: [], usage: { prompt_tokens: 100, completion_tokens: 20 } },
    ]
      .map((data) => `data: ${JSON.stringify(data)}\n\n`)
      .concat('data: [DONE]\n\n');
  },
  messages: ({ text, reasoning, calls = [], isCutOff }, turn = 0) => {
    const blocks: [start: object, deltas: object[]][] = [];
    if (reasoning)
      blocks.push([
        { type: 'thinking', thinking: '' },
        [
          ...pieces(reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
          { type: 'signature_delta', signature: `signed-${turn}` },
        ],
      ]);
    if (text)
      blocks.push([
        { type: 'text', text: '' },
        pieces(text).map((piece) => ({ type: 'text_delta', text: piece })),
      ]);
    for (const [index, [name, args]] of calls.entries())
      blocks.push([
        { type: 'tool_use', id: `call_${turn}_${index}`, name, input: {} },
        pieces(args).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
      ]);
    const reason = isCutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
    return [
      { type: 'message_start', message: { usage: { input_tokens: 100, output_tokens: 1 } } },
      ...blocks.flatMap(([block, deltas], index) => [
        { type: 'content_block_start', index, content_block: block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: 20 } },
      { type: 'message_stop' },
    ].map(named);
  },
  responses: ({ text, reasoning, calls = [], isCutOff }, turn = 0) => {
    const items: [start: object, deltaType: string, streamed: string, end: object][] = [];
    if (reasoning)
      items.push([
        { type: 'reasoning', id: `rs_${turn}`, summary: [] },
        'reasoning_summary_text',
        reasoning,
        {
          summary: [{ type: 'summary_text', text: reasoning }],
          encrypted_content: `signed-${turn}`,
        },
      ]);
    if (text)
      items.push([
        { type: 'message', id: `msg_${turn}`, role: 'assistant', content: [] },
        'output_text',
        text,
        { content: [{ type: 'output_text', text }] },
      ]);
    for (const [index, [name, args, namespace]] of calls.entries())
      items.push([
        { type: 'function_call', call_id: `call_${turn}_${index}`, namespace, name, arguments: '' },
        'function_call_arguments',
        args,
        { arguments: args },
      ]);
    const status = isCutOff ? 'incomplete' : 'completed';
    const response = {
      status,
      incomplete_details: isCutOff ? { reason: 'max_output_tokens' } : null,
      output: items.map(([start, , , end]) => ({ ...start, ...end })),
      usage: { input_tokens: 100, output_tokens: 20 },
    };
    return [
      ...items.flatMap(([item, type, streamed, end], index) =>
        [
          { type: 'response.output_item.added', item },
          ...pieces(streamed).map((delta) => ({ type: `response.${type}.delta`, delta })),
          { type: 'response.output_item.done', item: { ...item, ...end } },
        ].map((event) => ({ ...event, output_index: index })),
      ),
      { type: `response.${status}`, response },
    ].map(named);
  },
};

/** A Chat Completions reply with this usage, and with what tells its server from others. */
export function countedAs(
  server: 'llama.cpp' | 'Ollama' | 'other',
  usage: object | undefined,
  reply: ScriptedReply,
): Scripted {
  return (_, response) => {
    const first = { choices: [], ...(server === 'Ollama' && { system_fingerprint: 'fp_ollama' }) };
    const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
    const events = STREAMS['chat-completions'](reply).with(-2, event({ choices: [], usage }));
    response.writeHead(200, server === 'llama.cpp' ? { server } : {});
    response.end(event(first) + events.join(''));
    return undefined;
  };
}

/** A model on loopback that speaks all three APIs. It gives the replies in order, and repeats the last. */
export async function scriptedModel(
  defer: (cleanUp: () => unknown) => void,
  ...script: Scripted[]
) {
  const requests: ModelRequestSeen[] = [];
  const server = createServer(async (request, response) => {
    const { url: path = '', headers } = request;
    if (request.method === 'GET') {
      response.end(JSON.stringify({ data: [{ id: 'scripted' }, { id: 'scripted-large' }] }));
      return;
    }
    const raw = await readText(request);
    const seen = { path, headers, raw, body: JSON.parse(raw) };
    const turn = requests.push(seen) - 1;
    const next = script[Math.min(turn, script.length - 1)] ?? {};
    const reply = typeof next === 'function' ? await next(seen, response) : next;
    if (!reply) return;
    const api = (/\/(messages|responses)(?:\?|$)/.exec(path)?.[1] ?? 'chat-completions') as ApiKind;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of STREAMS[api](reply, turn)) response.write(event);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  defer(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { baseUrl, requests, flags: ['--base-url', baseUrl, '--model', 'scripted'] };
}
