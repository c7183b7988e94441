import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringifyJson } from '@/lib/json/text';
import { messageFaults } from '@/lib/protocol/message-faults';
import { templatesFor } from '@/lib/protocol/templates';
import { connect, defer } from '../support/connect';
import { legacyHandler, modernHandler, serve } from '../support/http-servers';
import { projectWith, sdkServer } from '../support/paths';

const ODD_TEXTS = [
  '{ "id" : 9007199254740993,"jsonrpc":"2.0", "method":"ping" }',
  '{"jsonrpc":',
  '你好 ',
  '[]',
];
const ADD = { name: 'add', arguments: { a: 1, b: 2 } };

const overHttp = (handler, path: string) => async () =>
  (await serve(handler(), defer)).origin + path;

async function open(target: string, options = {}) {
  const connected = await connect([target], options);
  const { connection, trace } = connected;
  /** Resolves with the text of the answer. */
  const ask = async (text: string) => {
    const row = await connection.sendByHand(text);
    await expect.poll(() => trace.history.row(row).answer).toBeDefined();
    return trace.event(trace.history.row(row).answer).raw;
  };
  return { ...connected, ask };
}

function template(version: string, method: string, id: string, params = {}) {
  const message = templatesFor(version, {}, id).get(method);
  return stringifyJson({ ...message, params: { ...message.params, ...params } });
}

test('a process reads exactly what was typed, and each line is a message', async () => {
  const folder = projectWith({ 'echo.js': 'process.stdin.pipe(process.stderr);' }, defer);
  const { connection, rows, events } = await open(join(folder, 'echo.js'), { handshake: false });
  await connection.sendByHand(`${ODD_TEXTS.join('\n')}\n`);
  await expect.poll(() => rows().filter(({ kind }) => kind === 'stderr')).toHaveLength(4);
  for (const wanted of ['frame', 'stderr'])
    expect(
      events()
        .filter(({ kind }) => kind === wanted)
        .map(({ raw }) => raw),
    ).toEqual(ODD_TEXTS);
});

test('an HTTP server gets exactly what was typed, line breaks too', async () => {
  const bodies = [];
  const { origin } = await serve(async (request, response) => {
    bodies.push(Buffer.concat(await request.toArray()).toString());
    response.writeHead(202).end();
  }, defer);
  const { connection } = await open(origin, { handshake: false });
  const texts = [...ODD_TEXTS, '{\n  "a": 1\n}\n'];
  for (const text of texts) await connection.sendByHand(text);
  await expect.poll(() => bodies.toSorted()).toEqual(texts.toSorted());
});

describe.each([
  ['stdio', () => sdkServer('legacy'), undefined],
  ['Streamable HTTP', overHttp(legacyHandler, '/mcp'), undefined],
  ['HTTP+SSE', overHttp(legacyHandler, '/sse'), 'sse'],
])('over %s', (_name, target, transport) => {
  test('the user can make the handshake', async () => {
    const { connection, state, ask, rows, trace } = await open(await target(), {
      handshake: false,
      transport,
    });
    expect([state.status, state.handshake]).toEqual(['Connected', undefined]);
    expect(rows().filter(({ kind }) => kind === 'request')).toEqual([]);
    await expect(connection.call('ping')).rejects.toThrow('This needs a handshake');

    expect(await ask(template('2025-06-18', 'initialize', 'a'))).toContain('"2025-06-18"');
    await connection.sendByHand(template('2025-06-18', 'notifications/initialized', ''));
    expect(await ask(template('2025-06-18', 'tools/call', 'b', ADD))).toContain('"text":"3"');
    expect(trace.history.problems.current()).toEqual([]);
  });

  test("the user's requests and the page's share a connection", async () => {
    const { ask, call } = await open(await target());
    expect(await ask('{"jsonrpc":"2.0","id":"mine","method":"nothing"}')).toContain('-32601');
    expect((await call('add', ADD.arguments)).answer.response.result.content[0].text).toBe('3');
  });
});

test.each([
  ['stdio', () => sdkServer('modern')],
  ['HTTP', overHttp(modernHandler, '/mcp')],
])('a modern request needs no handshake, over %s', async (_name, target) => {
  const { ask } = await open(await target(), { handshake: false });
  expect(await ask(template('2026-07-28', 'tools/call', 'a', ADD))).toContain('"text":"3"');
});

test("the refusal of malformed text is its answer, and the fault is the client's", async () => {
  const { ask, trace, listed } = await open(await overHttp(legacyHandler, '/mcp')());
  await listed();
  expect(await ask('{"jsonrpc":')).toContain('-32700');
  const errors = trace.history.problems.current().filter(({ rule }) => rule.severity === 'error');
  expect(errors).toMatchObject([{ from: 'client', rule: { id: 'invalid-json' } }]);
});

test.each(['2025-11-25', '2026-07-28'])('each template of %s is valid', (version) => {
  for (const [method, message] of templatesFor(version, {}, 'a'))
    expect([method, messageFaults(method, message)]).toEqual([method, []]);
});

test.each([
  ['stdio', '2025-06-18', async () => sdkServer('legacy'), 1],
  ['modern stdio', '2026-07-28', async () => sdkServer('modern'), 1],
  ['legacy HTTP', '2025-06-18', overHttp(legacyHandler, '/mcp'), 1],
  ['modern HTTP', '2026-07-28', overHttp(modernHandler, '/mcp'), 0],
])('a request is cancelled over %s as its era asks', async (_, version, target, notifications) => {
  const { connection, trace, rows } = await open(await target());
  const wait = template(version, 'tools/call', 'mine', { name: 'wait' });
  const row = await connection.sendByHand(wait);
  expect(connection.state.consoleRow).toBe(row);
  connection.cancelCalls('console');
  connection.cancelCalls('console');
  await connection.call('tools/call', ADD);
  expect(trace.history.row(row).status).toBe('cancelled');
  const cancellations = rows().filter(({ method }) => method === 'notifications/cancelled');
  expect(cancellations.map(({ severity }) => severity)).toEqual(
    Array(notifications).fill(undefined),
  );
});
