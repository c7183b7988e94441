// A server whose faults come late: at its exit, after its last answer, or in the other era.
import process from 'node:process';
import { greeting, send, serve, text, write } from './by-hand.js';

const MODERN = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
const discovery = { ...MODERN, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } };
const atEndOfInput = (act) => void process.stdin.on('end', act);
const refuse = ({ id }) => void send({ id, error: { code: -32602, message: 'Unknown' } });

const MODES = {
  'prints-at-exit': () => atEndOfInput(() => write('adding\n')),
  'throws-at-exit': () =>
    atEndOfInput(() => {
      throw new Error('the pool is closed');
    }),
  'dies-after-answer': () => ({
    'tools/call'({ id }) {
      send({ id, result: text('done') });
      process.exit(3);
    },
  }),
  'modern-prints-at-exit': () => ({
    'server/discover': () => (atEndOfInput(() => write('bye\n')), discovery),
    'tools/list': () => ({ ...MODERN, tools: [] }),
  }),
  'modern-cannot-list': () => ({
    'server/discover': () => discovery,
    'tools/list': (request) =>
      request.params?._meta
        ? refuse(request)
        : { tools: [{ name: 'go', inputSchema: { type: 'object' } }] },
  }),
  'dies-on-discovery': () => ({ 'server/discover': () => process.exit(1) }),
  'prints-on-discovery': () => ({
    'server/discover': (request) => (write('unknown method\n'), refuse(request)),
  }),
  'refuses-everything': () => ({
    initialize: () => greeting({ tools: {}, resources: {}, prompts: {} }),
    'resources/list': () => ({ resources: [] }),
    'resources/templates/list': () => ({
      resourceTemplates: [{ name: 'order', uriTemplate: 'orders://{id}/total' }],
    }),
    'prompts/list': () => ({ prompts: [{ name: 'review' }] }),
    'tools/call': ({ params }) => ({ ...text('Unknown'), isError: params.name !== 'quiet' }),
    'resources/read': refuse,
    'prompts/get': refuse,
  }),
};

serve(MODES[process.argv[2]]());
