import { english } from '@/lib/i18n/text';
import type { JsonObject } from '@/lib/json/value';
import { envelope } from './envelope';
import { METHOD_NOT_FOUND } from './error-codes';
import { CORE_LIST_KINDS, LISTS } from './lists';
import { isModern } from './versions';

/** Names of the server's own items, so that a template can be sent without editing. */
export interface Samples {
  tool?: string;
  uri?: string;
  prompt?: string;
}

const CLIENT = { name: 'by-hand', version: '1.0.0' };

/** A template for each message that a client can send, by its method, or as `result` or `error`. */
export function templatesFor(
  version: string,
  samples: Samples,
  id: string,
): Map<string, JsonObject> {
  const modern = isModern(version);
  const messages = Object.entries(paramsByMethod(version, samples)).map(
    ([method, given]): [string, JsonObject] => {
      const isRequest = !method.startsWith('notifications/');
      const params = modern && isRequest ? { ...given, _meta: envelope(version, CLIENT) } : given;
      const hasParams = Object.keys(params).length > 0;
      return [
        method,
        { jsonrpc: '2.0', ...(isRequest && { id }), method, ...(hasParams && { params }) },
      ];
    },
  );
  // A modern server sends no requests, so there is nothing to answer.
  if (modern) return new Map(messages);
  return new Map([
    ...messages,
    ['result', { jsonrpc: '2.0', id: 0, result: {} }],
    [
      'error',
      {
        jsonrpc: '2.0',
        id: 0,
        error: { code: METHOD_NOT_FOUND, message: english`Method not found` },
      },
    ],
  ]);
}

function paramsByMethod(
  version: string,
  { tool = 'tool', uri = 'file:///example', prompt = 'prompt' }: Samples,
): Record<string, JsonObject> {
  const taskId = english`the id of a task`;
  const inBothEras = {
    ...Object.fromEntries(CORE_LIST_KINDS.map((kind) => [LISTS[kind].method, {}])),
    'tools/call': { name: tool, arguments: {} },
    'resources/read': { uri },
    'prompts/get': { name: prompt, arguments: {} },
    'completion/complete': {
      ref: { type: 'ref/prompt', name: prompt },
      argument: { name: 'argument', value: '' },
    },
    'tasks/get': { taskId },
    'tasks/cancel': { taskId },
    'notifications/cancelled': { requestId: 1, reason: english`No longer needed` },
  };
  if (isModern(version)) {
    return {
      'server/discover': {},
      ...inBothEras,
      'tasks/update': { taskId, inputResponses: {} },
      'subscriptions/listen': { notifications: { toolsListChanged: true } },
    };
  }
  return {
    initialize: { protocolVersion: version, capabilities: {}, clientInfo: CLIENT },
    'notifications/initialized': {},
    ping: {},
    ...inBothEras,
    'notifications/progress': { progressToken: 1, progress: 1 },
    'notifications/roots/list_changed': {},
    'resources/subscribe': { uri },
    'resources/unsubscribe': { uri },
    'logging/setLevel': { level: 'debug' },
    'tasks/result': { taskId },
    'tasks/list': {},
  };
}
