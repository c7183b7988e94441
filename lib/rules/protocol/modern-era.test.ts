import { expect, test } from 'vitest';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { client, recorded, server } from '@/tests/support/recorded';
import { exchange, MODERN } from '@/tests/support/rule-events';

const TASKS = { extensions: { 'io.modelcontextprotocol/tasks': {} } };
const HINTS = { ttlMs: 0, cacheScope: 'private' };
const DISCOVERED = {
  resultType: 'complete',
  supportedVersions: ['2026-07-28'],
  capabilities: { tools: { listChanged: true } },
};
const TASK = { taskId: 't', status: 'working', createdAt: '', lastUpdatedAt: '', ttlMs: null };
const LINK = { mode: 'url', message: 'Sign in.', url: 'https://example.com' };

const answer = (method, result, capabilities = {}) => {
  const _meta = { ...MODERN._meta, [ENVELOPE.capabilities]: capabilities };
  return exchange(method, { name: 'go', _meta }, { result: { resultType: 'complete', ...result } });
};
const listed = (more) => answer('tools/list', { tools: [], ...HINTS, ...more });
const polled = (more) => answer('tasks/get', { ...TASK, ...more });
const asking = (method, params, capabilities) =>
  answer(
    'tools/call',
    { resultType: 'input_required', inputRequests: { a: { method, params } } },
    capabilities,
  );
const failing = (code) => exchange('tools/list', MODERN, { error: { code, message: 'No' } });
const listen = client({
  id: 5,
  method: 'subscriptions/listen',
  params: { notifications: { toolsListChanged: true } },
});
const changed = (_meta?) =>
  server({ method: 'notifications/tools/list_changed', params: { _meta } });
const cancelled = (requestId) =>
  server({ method: 'notifications/cancelled', params: { requestId } });

function errorsIn(events) {
  const { history } = recorded(answer('server/discover', { ...DISCOVERED, ...HINTS }), events);
  return history.problems
    .current()
    .filter(({ rule }) => rule.severity === 'error')
    .map(({ detail }) => detail);
}

test.each([
  ['resultType must be "complete", but is the string "success"', listed({ resultType: 'success' })],
  [
    'resultType must be "complete", but is the string "input_required"',
    listed({ resultType: 'input_required' }),
  ],
  ['resultType is required', answer('tasks/cancel', { resultType: undefined })],
  ['ttlMs must be at least 0', listed({ ttlMs: -5 })],
  ['cacheScope must be "public" or "private"', listed({ cacheScope: 'none' })],
  [
    'server/discover, /result/ttlMs is required',
    answer('server/discover', { ...DISCOVERED, cacheScope: 'public' }),
  ],
  ['must hold a request', answer('tools/call', { resultType: 'input_required' })],
  ['inputRequests/a/method must be', asking('ping', {}, {})],
  [
    'params/url must be a URL',
    asking('elicitation/create', { ...LINK, url: 'a' }, { elicitation: { url: {} } }),
  ],
  ['asked for elicitation.url', asking('elicitation/create', LINK, { elicitation: {} })],
  [
    'asked for sampling.tools',
    asking('sampling/createMessage', { messages: [], maxTokens: 1, tools: [] }, { sampling: {} }),
  ],
  ['The server returned a task', answer('tools/call', { ...TASK, resultType: 'task' })],
  [
    'status must be "working" or',
    answer('tools/call', { ...TASK, resultType: 'task', status: 'running' }, TASKS),
  ],
  ['/result/result is required', polled({ status: 'completed' })],
  ['/result/error is required', polled({ status: 'failed' })],
  ['/result/inputRequests is required', polled({ status: 'input_required' })],
  ['-32042 belongs to earlier protocol versions', failing(-32042)],
  ['-32050 is reserved', failing(-32050)],
  ['no data.requiredCapabilities', failing(-32021)],
  ['the id of any subscription', [listen, changed()]],
  ['before the acknowledgment', [listen, changed({ 'io.modelcontextprotocol/subscriptionId': 5 })]],
  ['not a subscription', cancelled(1)],
  ['without declaring prompts', answer('prompts/list', { prompts: [{ name: 'a' }], ...HINTS })],
])('2026-07-28: %s', (says, events) => {
  expect(errorsIn(events)).toEqual([expect.stringContaining(says)]);
});

test('what 2026-07-28 allows is no error', () => {
  const events = [
    listed({}),
    asking('elicitation/create', LINK, { elicitation: { url: {} } }),
    answer('tools/call', { resultType: 'input_required', requestState: 'a' }),
    answer('tools/call', { ...TASK, resultType: 'task' }, TASKS),
    polled({ status: 'completed', result: { content: [] } }),
    listen,
    cancelled(5),
  ];
  expect(errorsIn(events)).toEqual([]);
});
