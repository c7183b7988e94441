// A stand-in for a model's API, which makes the tool calls of a script and then says "Done."
import type { RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';

export interface ToolCall {
  name: string;
  args: object;
  /** Only the Responses API has namespaces. */
  namespace?: string;
}

const DONE = 'Done.';

/** For each API: the tool results in a request, and the events of a streamed reply. */
const APIS = [
  {
    path: /\/chat\/completions$/,
    results: ({ messages }) =>
      messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
    reply(id: string, call?: ToolCall) {
      const called = call && { name: call.name, arguments: JSON.stringify(call.args) };
      const delta = call
        ? { tool_calls: [{ index: 0, id, type: 'function', function: called }] }
        : { content: DONE };
      const chunk = (choice) => ({ id, choices: [{ index: 0, ...choice }] });
      return [
        chunk({ delta: { role: 'assistant', ...delta } }),
        chunk({ delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }),
      ];
    },
  },
  {
    path: /\/responses$/,
    results: ({ input }) =>
      input.filter(({ type }) => type === 'function_call_output').map(({ output }) => output),
    reply(id: string, call?: ToolCall) {
      const { args, ...named } = call ?? {};
      const item = call
        ? { type: 'function_call', call_id: id, ...named, arguments: JSON.stringify(args) }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: DONE }] };
      return [
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id } },
      ];
    },
  },
  {
    path: /:streamGenerateContent/,
    results: ({ contents }) =>
      contents.flatMap(({ parts }) =>
        parts.flatMap((part) => part.functionResponse?.response ?? []),
      ),
    reply(_: string, call?: ToolCall) {
      const part = call ? { functionCall: { name: call.name, args: call.args } } : { text: DONE };
      return [
        { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] },
      ];
    },
  },
];

/** `turns` has each request that offered tools, with the tool results that it held. */
export function scriptedModel(script: ToolCall[]) {
  const turns: { request: unknown; results: unknown[] }[] = [];
  const handler: RequestListener = async (request, response) => {
    const api = APIS.find(({ path }) => path.test(request.url));
    if (!api) return void response.writeHead(404).end();
    const body = await json(request);
    const results = api.results(body);
    // A request without tools is a side task of the host's, such as naming the session.
    const isTurn = body.tools?.length > 0;
    if (isTurn) turns.push({ request: body, results });
    const events = api.reply(`call_${results.length}`, isTurn ? script[results.length] : undefined);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  };
  return { handler, turns };
}
