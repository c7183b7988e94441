// A server with one fault, named by its argument.
import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import process from 'node:process';
import { setInterval, setTimeout } from 'node:timers';
import { greeting, send, serve, text, tool, write } from './by-hand.js';

const log = (line) => process.stderr.write(`${line}\n`);
const stayAlive = () => setInterval(() => undefined, 1000);
const onCall = (handler) => () =>
  serve({ 'tools/call': (message, line) => void handler(message, line) });

function die() {
  log('loading config');
  process.stderr.write('no key\n', () => process.exit(3));
}

function wrap(options) {
  spawn(process.execPath, [process.argv[1], 'stubborn'], { stdio: 'inherit', ...options });
}

function paged(key, make) {
  return ({ params }) =>
    params?.cursor ? { [key]: [make('c')] } : { [key]: [make('a'), make('b')], nextCursor: 'next' };
}

const MODES = {
  healthy: () => serve(),
  booting: () => (write('booting\n'), serve()),
  'logs-info': () => (log('INFO up'), serve()),
  escapes: () => (log('\x1b]0;owned\x07\x1b[31mred\x1b[0m\x9b2J'), process.exit(1)),
  'not-utf8': () => (process.stderr.write(Buffer.from([0xc4, 0xe3, 0xba, 0xc3, 0x0a])), serve()),
  'dies-at-start': die,
  'dies-in-call': onCall(die),
  'exits-quietly': () => undefined,
  silent: stayAlive,
  'starts-slowly': () => setTimeout(serve, 1200),
  'asks-first': () => (process.stderr.write('Ok to proceed? (y) '), stayAlive()),
  stubborn: () => (process.on('SIGTERM', () => undefined), stayAlive(), serve()),
  wrapper: () => wrap(),
  'detaching-wrapper': () => wrap({ detached: true }),
  'refuses-handshake': () =>
    serve({
      initialize: ({ id }) =>
        void send({ id, error: { code: -32603, message: 'database is down' } }),
    }),
  'odd-version': () => serve({ initialize: () => ({ ...greeting(), protocolVersion: '1.0' }) }),
  'bare-handshake': () => serve({ initialize: () => ({ protocolVersion: '2024-11-05' }) }),
  glued: onCall(({ id }) => (write('working...'), send({ id, result: text('done') }))),
  'writes-nan': onCall(({ id }) => write(`{"jsonrpc":"2.0","id":${id},"result":{"x":NaN}}\n`)),
  'too-deep': onCall(({ id }) =>
    write(`{"jsonrpc":"2.0","id":${id},"result":${'['.repeat(600)}${']'.repeat(600)}}\n`),
  ),
  'endless-line': onCall(function more() {
    process.stdout.write('x'.repeat(1 << 20), (error) => error || more());
  }),
  'killed-in-frame': onCall(({ id }) =>
    process.stdout.write(`{"jsonrpc":"2.0","id":${id},"result":{"cont`, () =>
      process.kill(process.pid, 'SIGKILL'),
    ),
  ),
  'no-line-end': onCall(({ id }) => write(`{"jsonrpc":"2.0","id":${id},"result":{}}`)),
  'stops-reading': () =>
    serve({ 'tools/list': () => (process.stdin.pause(), stayAlive(), { tools: [tool('go')] }) }),
  'floods-stderr': onCall(({ id }) =>
    process.stderr.write('noise\n'.repeat(100_000), () => send({ id, result: text('done') })),
  ),
  'null-result': onCall(({ id }) => send({ id, result: null })),
  'null-id': onCall(() => send({ id: null, error: { code: -32700, message: 'Parse error' } })),
  'retypes-id': onCall(({ id }) => send({ id: String(id), result: text('done') })),
  'odd-ids': onCall(({ id }) =>
    [999, id, id].forEach((each) => send({ id: each, result: text('done') })),
  ),
  'never-answers': onCall(() => undefined),
  'slow-with-progress': onCall(({ id, params }) => {
    let progress = 0;
    const next = () => {
      if (++progress > 5) return send({ id, result: text('done') });
      send({
        method: 'notifications/progress',
        params: { progressToken: params._meta.progressToken, progress, total: 5 },
      });
      setTimeout(next, 1000);
    };
    next();
  }),
  floods: onCall(({ id, params }) => {
    for (let line = 1; line <= params.arguments.count; line++)
      send({ method: 'notifications/message', params: { level: 'info', data: `line ${line}` } });
    send({ id, result: text('done') });
  }),
  'same-id'() {
    let call;
    serve({
      'tools/call': (message) => void ((call = message), send({ id: message.id, method: 'ping' })),
      response: () => void send({ id: call.id, result: { ...text('done'), isError: true } }),
    });
  },
  'huge-id'() {
    serve({
      'notifications/initialized': () =>
        void write('{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}\n'),
    });
  },
  pages: () =>
    serve({
      initialize: () => greeting({ tools: {}, resources: {}, prompts: {} }),
      'tools/list': paged('tools', tool),
      'resources/list': paged('resources', (name) => ({ name, uri: `n://${name}` })),
      'resources/templates/list': paged('resourceTemplates', (name) => ({
        name: `t-${name}`,
        uriTemplate: `n://${name}/{id}`,
      })),
      'prompts/list': paged('prompts', (name) => ({ name })),
    }),
  'endless-pattern': () =>
    serve({
      'tools/list': () => ({
        tools: [{ ...tool('go'), outputSchema: { properties: { x: { pattern: '^(a+)+$' } } } }],
      }),
      'tools/call': () => ({ content: [], structuredContent: { x: `${'a'.repeat(60)}!` } }),
    }),
  'asks-for-ever': () =>
    serve({
      'server/discover': () => ({ supportedVersions: ['2026-07-28'] }),
      'tools/call': () => ({
        resultType: 'input_required',
        inputRequests: { roots: { method: 'roots/list' } },
      }),
    }),
  'nul-line': onCall(() => write(Buffer.concat([Buffer.alloc(95e6), Buffer.from('\n')]))),
  'always-changing': () =>
    serve({
      'tools/list': () => (send({ method: 'notifications/tools/list_changed' }), { tools: [] }),
    }),
  'odd-requests': onCall(() => {
    for (const odd of [{ id: 1, params: [] }, { id: 2, params: { _meta: 5 } }, { id: 1.5 }])
      send({ method: 'roots/list', ...odd });
  }),
  'hangs-on-status': () =>
    serve({
      'tools/call': () => ({ task: { taskId: 't', pollInterval: 100 } }),
      'tasks/get': () => undefined,
      'tasks/result': ({ id }) => void setTimeout(send, 300, { id, result: text('done') }),
    }),
  'ends-listening': () =>
    serve({
      'server/discover': () => ({ supportedVersions: ['2026-07-28'] }),
      'subscriptions/listen': ({ id }) =>
        void send({ method: 'notifications/cancelled', params: { requestId: id } }),
    }),
  'ignores-discovery': () => serve({ 'server/discover': () => undefined }),
  'same-cursor': () => serve({ 'tools/list': () => ({ tools: [tool('a')], nextCursor: 'again' }) }),
  'endless-pages': () =>
    serve({ 'tools/list': ({ id }) => ({ tools: [], nextCursor: String(id) }) }),
};

log(`pid ${process.pid}`);
MODES[process.argv[2]]();
