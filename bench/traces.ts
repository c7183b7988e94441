import { TraceFile } from '@/proxy/store/trace-file';

/** One call of each trace fails, near the end. Only its row has these words. */
export const FAILURE = { tool: 'needle', message: 'haystack' };

const VARIED_TOOLS = 20;
const CITIES = ['上海', '北京', 'Zürich', 'Lisbon', '深圳'];

interface Call {
  name: string;
  args: object;
  log: string;
  stderr: string;
  result: object;
}

export interface Traffic {
  tools?: object[];
  call: (id: number) => Call;
}

/** The smallest messages, where the cost of each event shows most. */
export const PLAIN: Traffic = {
  call: (id) => ({
    name: 'search',
    args: { query: `query ${id}` },
    log: `searching ${id}`,
    stderr: `INFO request ${id} took 3 ms`,
    result: { content: [{ type: 'text', text: `found ${id}` }] },
  }),
};

/** As a Python server's: tools with schemas, Chinese text, and results of 0.3 to 4 kB that repeat as escaped JSON. */
export const VARIED: Traffic = {
  tools: Array.from({ length: VARIED_TOOLS }, (_, index) => ({
    name: `orders_${index}`,
    description: '查询订单',
    inputSchema: objectOf({
      city: { type: 'string', description: '城市' },
      limit: { type: 'integer', description: '数量' },
    }),
    outputSchema: objectOf({
      orders: {
        type: 'array',
        items: objectOf({
          id: { type: 'integer' },
          price: { type: 'number' },
          note: { type: 'string' },
        }),
      },
    }),
  })),
  call(id) {
    const [city, limit] = [CITIES[id % CITIES.length] ?? '', 1 + (id % 17)];
    const orders = Array.from({ length: limit }, (_, index) => ({
      id: id + index,
      price: index + 0.25,
      note: `发往${city}的订单，请在工作日送达`,
    }));
    const text = JSON.stringify({ orders }).replace(
      /[^ -~]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    return {
      name: `orders_${id % VARIED_TOOLS}`,
      args: { city, limit },
      log: `正在查询${city}的订单 ${id}`,
      stderr: `\x1b[32mINFO\x1b[0m 请求 ${id} 用时 3 ms`,
      result: { content: [{ type: 'text', text }], structuredContent: { orders }, isError: false },
    };
  },
};

function objectOf(properties: object): object {
  return { type: 'object', properties, required: Object.keys(properties) };
}

/** Writes calls, each with a log message and a line of stderr. */
export function writeTrace(path: string, events: number, { tools, call }: Traffic): void {
  const file = new TraceFile(path, 'record');
  const frame = (from: 'client' | 'server', message: object): unknown =>
    file.append(1, { from, kind: 'frame', raw: JSON.stringify({ jsonrpc: '2.0', ...message }) });
  frame('client', {
    id: 0,
    method: 'initialize',
    params: {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'host', version: '1' },
    },
  });
  frame('server', {
    id: 0,
    result: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {}, logging: {} },
      serverInfo: { name: 'bench', version: '1' },
    },
  });
  if (tools) {
    frame('client', { method: 'notifications/initialized' });
    frame('client', { id: 'list', method: 'tools/list' });
    frame('server', { id: 'list', result: { tools } });
  }
  for (let id = 1; id <= events / 4; id++) {
    const fails = id === events / 4 - 100;
    const { name, args, log, stderr, result } = call(id);
    frame('client', {
      id,
      method: 'tools/call',
      params: { name: fails ? FAILURE.tool : name, arguments: args },
    });
    frame('server', { method: 'notifications/message', params: { level: 'info', data: log } });
    file.append(1, { from: 'server', kind: 'stderr', raw: stderr });
    frame('server', {
      id,
      ...(fails ? { error: { code: -1, message: FAILURE.message } } : { result }),
    });
    if (id % 1000 === 0) file.lines.flush();
  }
  file.lines.close();
}
