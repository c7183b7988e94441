import { join } from 'node:path';
import { TraceFile } from '@/proxy/store/trace-file';
import { scratchFolder, type Defer } from '@/tests/support/paths';

const URL = 'http://localhost/v1';
const TOOL = { name: 'search', description: 'Searches the documents of the project for a text.' };
const SCHEMA = { type: 'object', properties: { query: { type: 'string' } } };
const OFFERED = { ...TOOL, type: 'function', name: 'mcp__docs__search', parameters: SCHEMA };

export interface HostTraces {
  model: string;
  server: string;
}

/**
 * Writes what two taps record of a host whose provider keeps the history, so that each request is as
 * small as the first. Each conversation ends with a call that the host never makes.
 */
export function writeHostTraces(
  requests: number,
  perConversation: number,
  defer: Defer,
): HostTraces {
  const folder = scratchFolder(defer);
  const model = new TraceFile(join(folder, 'model.jsonl'), 'record');
  const server = new TraceFile(join(folder, 'server.jsonl'), 'record');
  const start = { from: 'inspector', kind: 'lifecycle', phase: 'start', tap: true } as const;
  model.append(1, { ...start, target: URL, url: URL, modelApi: true });
  server.append(1, { ...start, target: 'docs' });
  const serverInfo = { name: 'docs', version: '1' };
  const handshake = { protocolVersion: '2025-11-25', capabilities: { tools: {} } };
  answer(
    server,
    'initialize',
    { ...handshake, clientInfo: serverInfo },
    { ...handshake, serverInfo },
  );
  answer(server, 'tools/list', {}, { tools: [{ ...TOOL, inputSchema: SCHEMA }] });

  for (let turn = 0; turn < requests; turn++) {
    const result = { type: 'function_call_output', call_id: `call_${turn - 1}`, output: 'Found.' };
    const query = { query: `text ${turn}` };
    const call = { name: OFFERED.name, call_id: `call_${turn}`, arguments: JSON.stringify(query) };
    exchange(
      model,
      turn % perConversation === 0
        ? { input: `Question ${turn}` }
        : { input: [result], previous_response_id: `response_${turn - 1}` },
      { id: `response_${turn}`, output: [{ type: 'function_call', ...call }] },
    );
    const content = [{ type: 'text', text: result.output }];
    if ((turn + 1) % perConversation !== 0)
      answer(server, 'tools/call', { name: TOOL.name, arguments: query }, { content });
  }
  model.close();
  server.close();
  return { model: model.path, server: server.path };
}

function exchange(trace: TraceFile, asked: object, reply: object): void {
  const { seq: request } = trace.append(1, {
    from: 'client',
    kind: 'model-request',
    api: 'responses',
    tap: true,
    url: `${URL}/responses`,
    headers: [],
    raw: JSON.stringify({ model: 'scripted', tools: [OFFERED], ...asked }),
  }).event;
  trace.append(1, { from: 'server', kind: 'model-response', request, status: 200, headers: [] });
  trace.append(1, { from: 'server', kind: 'model-chunk', request, raw: JSON.stringify(reply) });
  trace.append(1, { from: 'inspector', kind: 'model-end', request });
}

/** Records a request of the client's with its result. */
export function answer(trace: TraceFile, method: string, params: object, result: object): void {
  const head = { jsonrpc: '2.0', id: trace.lines.length };
  trace.append(1, {
    from: 'client',
    kind: 'frame',
    raw: JSON.stringify({ ...head, method, params }),
  });
  trace.append(1, { from: 'server', kind: 'frame', raw: JSON.stringify({ ...head, result }) });
}
