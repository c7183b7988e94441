// The traces that a model tap and server taps would record of one host, on one clock.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { headerLine } from '@/lib/trace/header';

const frame = (from, message) => ({
  from,
  kind: 'frame',
  raw: JSON.stringify({ jsonrpc: '2.0', ...message }),
});

export const textResult = (text) => ({ content: [{ type: 'text', text }] });

export const listedTool = (name, description, properties = {}) => ({
  name,
  description,
  inputSchema: { type: 'object', properties },
});

/** Tools as a host offers them that only adds a prefix. */
export const prefixed = (tools, prefix = 's__') =>
  tools.map((tool) => ({ ...tool, name: prefix + tool.name }));

export function hostSession({ agent = 'some-host/1.0', start = Date.now() - 10_000 } = {}) {
  let now = start;
  const traceOf = (opening) => {
    const events = [];
    const add = (body) => {
      events.push({ seq: events.length + 1, time: (now += 10), run: 1, ...body });
      return events.length;
    };
    const lifecycle = (more) => add({ from: 'inspector', kind: 'lifecycle', ...more });
    lifecycle({ phase: 'start', tap: true, ...opening });
    const save = (path: string) => {
      const lines = [headerLine('test', new Date(start)), ...events.map((e) => JSON.stringify(e))];
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${lines.join('\n')}\n`);
      return path;
    };
    return { events, add, save, end: () => lifecycle({ phase: 'end' }) };
  };

  const url = 'https://models.example/v1';
  const model = traceOf({ target: url, url, modelApi: true });
  const messages: object[] = [{ role: 'user', content: 'What is the weather?' }];
  let callCount = 0;

  return {
    model,
    wait: (ms: number) => (now += ms),

    /** Starts a server. With `tools`, it also answers the handshake and lists them. */
    startServer(
      tools?,
      { name = 'demo', clientName = 'some-host', instructions = undefined } = {},
    ) {
      const trace = traceOf({ target: `${name}.py` });
      let lastId = 0;
      const send = (method, params) => {
        const id = ++lastId;
        trace.add(frame('client', { id, method, params }));
        return (result) => trace.add(frame('server', { id, result }));
      };
      const protocolVersion = '2025-11-25';
      const greet = send('initialize', { protocolVersion, clientInfo: { name: clientName } });
      const list = (listed) => send('tools/list', {})({ tools: listed });
      const becomeReady = (listed) => {
        greet({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name }, instructions });
        list(listed);
      };
      if (tools) becomeReady(tools);
      const call = (tool, args, result, _meta?) =>
        send('tools/call', { name: tool, arguments: args, _meta })(result);
      return { ...trace, send, list, becomeReady, call };
    },

    /** Sends a request, to which the model replies with `calls`. Returns their ids. */
    ask(tools, calls: [name: string, args: object][] = [], system = 'Be of help.') {
      const body = {
        messages: [{ role: 'system', content: system }, ...messages],
        tools: tools.map(({ name, description, inputSchema: parameters }) => ({
          type: 'function',
          function: { name, description, parameters },
        })),
      };
      const request = model.add({
        ...{
          from: 'client',
          kind: 'model-request',
          api: 'chat-completions',
          model: 'm',
          tap: true,
        },
        ...{ url: `${url}/chat/completions`, headers: [['user-agent', agent]] },
        raw: JSON.stringify(body),
      });
      const tool_calls = calls.map(([name, args]) => ({
        id: `call_${++callCount}`,
        type: 'function',
        function: { name, arguments: JSON.stringify(args) },
      }));
      const message = { role: 'assistant', content: calls.length > 0 ? null : 'Done.', tool_calls };
      const raw = JSON.stringify({ choices: [{ message, finish_reason: 'stop' }] });
      model.add({ from: 'server', kind: 'model-response', request, status: 200, headers: [] });
      model.add({ from: 'server', kind: 'model-chunk', request, raw });
      model.add({ from: 'server', kind: 'model-end', request });
      messages.push(message);
      return tool_calls.map(({ id }) => id);
    },

    /** Puts a result in the next request. */
    give: (id: string, content) => messages.push({ role: 'tool', tool_call_id: id, content }),
  };
}

/** The path of an automatic tap's trace in a state folder. */
export const storedTap = (home: string, number: number) =>
  join(home, 'traces', `20260101T000000Z-${number}-tap_0000000${number}.jsonl`);

/** Saves a session in which one of two Chinese names is lost, beside another host's server. */
export function lostToolSession(home: string) {
  const tools = [listedTool('查询天气', '查天气。'), listedTool('查询订单', '查订单。')];
  const offered = [{ ...tools[1], name: 's_____' }];
  const session = hostSession();
  const server = session.startServer(tools, { name: 'shop' });
  const foreign = session.startServer([listedTool('search', 'Searches.')], { name: 'docs' });
  const [id] = session.ask(offered, [['s_____', { number: '7' }]]);
  server.call('查询订单', { number: '7' }, textResult('已发货'));
  session.give(id, '<result>已发货</result>');
  session.ask(offered);
  const [model, shop, docs] = [session.model, server, foreign].map((trace, index) => {
    trace.end();
    return trace.save(storedTap(home, index));
  });
  return { model, server: shop, foreign: docs };
}
