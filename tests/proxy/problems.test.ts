import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import { interactiveModern } from '../servers/interactive-modern-tools';
import { connect, defer, faulty } from '../support/connect';
import { legacyHandler, modernHandler, serve } from '../support/http-servers';
import { referenceServer, scratchFolder, sdkServer, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';

type Calls = Record<string, object>;

/** The problems that stand once the server has been listed, and these tools have been called. */
async function problemsOf(words: string[], calls: Calls = {}, options = {}) {
  const { connection, trace, listed } = await connect(words, options);
  await listed();
  for (const [name, args] of Object.entries(calls))
    await connection.call('tools/call', { name, arguments: args });
  return () => trace.history.problems.current();
}

describe('no false alarm', { tags: 'extended' }, () => {
  async function expectNoError(words: string[], calls: Calls, options = {}) {
    const errors = (await problemsOf(words, calls, options))().filter(
      ({ rule }) => rule.severity === 'error',
    );
    expect(errors.map(({ rule, detail }) => `${rule.id}: ${detail}`)).toEqual([]);
  }

  test('from the everything server', () =>
    expectNoError([referenceServer('everything')], {
      echo: { message: '你好' },
      'get-tiny-image': {},
      'get-annotated-message': { messageType: 'error', includeImage: true },
      'get-resource-links': {},
      'get-resource-reference': { resourceType: 'Blob' },
      'get-structured-content': { location: 'Chicago' },
      'get-roots-list': {},
      'trigger-long-running-operation': { duration: 0.2, steps: 4 },
    }));

  test('from the filesystem server', () => {
    const folder = scratchFolder(defer);
    const path = join(folder, 'a.txt');
    return expectNoError([referenceServer('filesystem'), folder], {
      write_file: { path, content: 'hello' },
      read_text_file: { path },
      read_media_file: { path },
      directory_tree: { path: folder },
      get_file_info: { path: 'missing' },
    });
  });

  test('from the memory server', () =>
    expectNoError(
      [referenceServer('memory')],
      {
        create_entities: { entities: [{ name: 'a', entityType: 'b', observations: [] }] },
        read_graph: {},
      },
      { env: { MEMORY_FILE_PATH: join(scratchFolder(defer), 'memory.jsonl') } },
    ));

  test('from a FastMCP server', ({ skip }) => {
    skip(!hasPython, NO_PYTHON);
    return expectNoError([testServer('weather.py')], {
      forecast: { place: { city: '杭州' } },
      unknown: {},
    });
  });

  test.each(['legacy', 'modern'])('from the %s server', (name) =>
    expectNoError([sdkServer(name)], { add: { a: 1, b: 2 }, unknown: {} }),
  );

  test.each([
    ['Streamable HTTP', legacyHandler, '/mcp'],
    ['HTTP+SSE', legacyHandler, '/sse'],
    ['modern HTTP', modernHandler, '/mcp'],
  ])('over %s', async (_name, handler, path) => {
    const { origin } = await serve(handler(), defer);
    await expectNoError([origin + path], { add: { a: 1, b: 2 }, unknown: {} });
  });

  test.each(['stdio', 'HTTP'])(
    'from logs, notices, input and a task in 2026-07-28, over %s',
    async (transport) => {
      const handler = createMcpHandler(interactiveModern(() => handler.notify));
      const target =
        transport === 'stdio'
          ? sdkServer('interactive-modern')
          : (await serve(toNodeHandler(handler), defer)).origin;
      const { connection, trace, rows, listed } = await connect([target], { protocol: 'modern' });
      const call = (name, args = {}) => connection.call('tools/call', { name, arguments: args });
      const seen = (name) =>
        rows().filter(({ method }) => method === `notifications/${name}`).length;
      await listed();
      await connection.subscriptions.subscribe('test://counter');
      await expect.poll(() => seen('subscriptions/acknowledged')).toBe(2);
      for (const name of ['log', 'bump', 'grow', 'ask_roots']) await call(name);
      for (const name of ['task', 'ask_url', 'ask_model']) {
        const called = call(name, { url: 'https://example.com' });
        await expect.poll(() => connection.questions.state).toHaveLength(1);
        const model = { role: 'assistant', model: 'm', content: { type: 'text', text: 'Yes.' } };
        connection.questions.answer(
          connection.questions.state[0].id,
          name === 'ask_model' ? model : { action: 'decline' },
        );
        await called;
      }
      await expect
        .poll(() => ['message', 'resources/updated', 'tools/list_changed'].map(seen))
        .not.toContain(0);
      expect(
        trace.history.problems.current().filter(({ rule }) => rule.severity === 'error'),
      ).toEqual([]);
    },
  );
});

test.each([
  ['booting', ['stray-stdout']],
  ['glued', ['glued-output']],
  ['writes-nan', ['invalid-json']],
  ['odd-ids', ['unknown-id', 'repeated-response']],
  ['retypes-id', ['retyped-id']],
  ['null-result', ['invalid-jsonrpc']],
  ['dies-in-call', ['unanswered-request']],
  ['same-cursor', ['repeated-cursor', 'repeated-name']],
])('a server that is %s has its problem named', async (mode, ids) => {
  const problems = await problemsOf(faulty(mode), { go: {} });
  const named = () =>
    problems()
      .map(({ rule }) => rule.id)
      .filter((id) => id !== 'no-description');
  await expect.poll(() => named().sort()).toEqual(ids.sort());
});

test('a restart leaves the problems of the run before it in History only', async () => {
  const { connection, trace, rows } = await connect(faulty('booting'));
  await connection.restart({
    ...connection.state.spec,
    target: { kind: 'file', path: sdkServer('modern'), args: [] },
  });
  expect(trace.history.problems.ofRule('stray-stdout')).toEqual([]);
  expect(rows().find(({ name }) => name === 'booting').status).toBe('problem');
});
