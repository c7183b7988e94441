import { client, server } from '@/tests/support/recorded';
import { testRules } from '@/tests/support/rule-cases';
import {
  askRoots,
  block,
  exchange,
  greeting,
  legacy,
  list,
  log,
  MODERN,
  modern,
  NOT_FOUND,
  opening,
  ping,
  pong,
  progress,
  withToken,
} from '@/tests/support/rule-events';
import { PROTOCOL_RULES } from '.';

const FASTMCP = {
  tools: { listChanged: false },
  prompts: { listChanged: false },
  resources: { listChanged: false, subscribe: false },
};
const failing = (code, data?) =>
  exchange('resources/read', MODERN, { error: { code, message: 'No', data } });
const callWithLogs = client({
  id: 1,
  method: 'tools/call',
  params: { name: 'go', _meta: { ...MODERN._meta, 'io.modelcontextprotocol/logLevel': 'info' } },
});
const notice = (method, id = 5) =>
  server({
    method: `notifications/${method}`,
    params: { _meta: { 'io.modelcontextprotocol/subscriptionId': id } },
  });
const listening = [
  client({
    id: 5,
    method: 'subscriptions/listen',
    params: { notifications: { toolsListChanged: true } },
  }),
  notice('subscriptions/acknowledged'),
];
const scoped = (cacheScope, cursor?) =>
  exchange('tools/list', { cursor }, { result: { tools: [], cacheScope } });
const polled = (status) =>
  exchange('tasks/get', { taskId: 't' }, { result: { taskId: 't', status } });
const sampling = (...contents) =>
  legacy(
    server({
      id: 9,
      method: 'sampling/createMessage',
      params: { messages: contents.map((content) => ({ content })) },
    }),
  );
const USE = { type: 'tool_use', id: 'a' };
const RESULT = { type: 'tool_result', toolUseId: 'a' };

testRules(PROTOCOL_RULES, {
  'unknown-version': [
    '"1.0"',
    exchange('initialize', {}, { result: { ...greeting({}).result, protocolVersion: '1.0' } }),
    legacy(),
    modern(),
  ],
  'nonempty-result': [
    '"status"',
    legacy(exchange('ping', {}, { result: { status: 'ok' } })),
    legacy(exchange('ping', {}, { result: { _meta: {} } })),
  ],
  'reserved-error-code': [
    '-32002',
    modern(failing(-32002)),
    legacy(failing(-32002)),
    modern(failing(-32602), failing(-32000), failing(-32022, { supported: [] })),
  ],
  'undeclared-by-sdk': [
    'without declaring logging',
    [opening({ target: 'server.py', capabilities: FASTMCP }), log],
    [opening({ target: 'server.js', capabilities: FASTMCP }), log],
    [opening({ target: 'server.py' }), log],
  ],
  'unrequested-log': [
    'log level',
    modern(callWithLogs, pong, log),
    modern(callWithLogs, log, pong),
    legacy(log),
  ],
  'unrequested-notification': [
    'was not asked for',
    modern(listening, notice('prompts/list_changed')),
    modern(listening, notice('tools/list_changed')),
    legacy(notice('prompts/list_changed')),
  ],
  'mixed-cache-scope': [
    'a later page is "public"',
    modern(scoped('private'), scoped('public', 'b')),
    modern(scoped('private'), scoped('public')),
  ],
  'reopened-task': [
    'from cancelled to completed',
    legacy(polled('cancelled'), polled('completed')),
    legacy(polled('working'), polled('completed'), polled('completed')),
  ],
  'unmatched-tool-use': [
    'message 0',
    sampling(USE, [RESULT, { type: 'text' }]),
    sampling(USE, [RESULT]),
  ],
  'message-schema': [
    '/result/content/0/text',
    block({ type: 'text', text: 5 }),
    block({ type: 'text', text: '5' }),
  ],
  'request-from-server': ['roots/list', modern(askRoots), legacy(askRoots)],
  'undeclared-capability': [
    'without declaring logging',
    legacy(log),
    [opening({ target: 'server.py', capabilities: FASTMCP }), log],
    [opening({ capabilities: { logging: {} }, offered: { roots: {} } }), log, askRoots],
  ],
  'unserved-list': [
    'tools/list',
    legacy(exchange('tools/list', {}, NOT_FOUND)),
    legacy(exchange('prompts/list', {}, NOT_FOUND)),
  ],
  'unserved-capability': [
    'tools/call',
    legacy(exchange('tools/call', { name: 'go' }, NOT_FOUND)),
    legacy(exchange('prompts/get', { name: 'go' }, NOT_FOUND)),
  ],
  'refused-ping': [
    'Method not found',
    legacy(exchange('ping', {}, NOT_FOUND)),
    modern(exchange('ping', {}, NOT_FOUND)),
  ],
  'early-request': [
    'tools/list',
    list(),
    [ping],
    legacy(list()),
    exchange('tools/list', MODERN, NOT_FOUND),
  ],
  'progress-backwards': [
    'from 2 to 1',
    legacy(withToken, progress(2), progress(1)),
    legacy(withToken, progress(1), progress(2)),
  ],
  'stray-progress': [
    'was already answered',
    legacy(withToken, pong, progress(1)),
    legacy(withToken, progress(1), pong),
  ],
});
