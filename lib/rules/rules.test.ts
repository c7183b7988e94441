import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_PROBLEMS_PER_RULE } from '@/lib/limits';
import { anyJson } from '@/tests/support/arbitraries';
import { client, recorded, server } from '@/tests/support/recorded';
import {
  askRoots,
  exchange,
  legacy,
  list,
  listing,
  opening,
  ping,
  pong,
  returning,
  stdout,
  tool,
  TOTAL,
} from '@/tests/support/rule-events';
import { problemsOf } from '@/tests/support/rule-cases';
import { checkRuleId } from './table';

test.each([
  ['server.py', 'print(…, file=sys.stderr)', 'console'],
  ['uv run weather', 'print(…, file=sys.stderr)', 'console'],
  ['node build/index.js', 'console.error', 'print'],
])("the fix for stray output from %s is in the server's language", (target, named, unnamed) => {
  const [{ fix }] = problemsOf('stray-stdout', [opening({ target }), stdout('booting')]);
  expect(fix).toContain(named);
  expect(fix).not.toContain(unnamed);
});

test('an answer to a notification is found, though a request has followed it', () => {
  const answered = (code) =>
    legacy(ping, server({ id: null, error: { code, message: 'No' } }), pong);
  expect(problemsOf('unknown-id', answered(-32601))[0].detail).toContain('a notification');
  expect(problemsOf('unknown-id', answered(-32700))).toEqual([]);
});

test("a refusal of the client's answer is not taken for the open call's", () => {
  const refusal = server({ id: null, error: { code: -32600, message: 'No' } });
  const events = legacy(
    list(),
    ping,
    askRoots,
    client({ id: 9, result: { roots: [] } }),
    refusal,
    pong,
  );
  expect(problemsOf('repeated-response', events)).toEqual([]);
});

test("a task's result is held to the schema of a call's", () => {
  const task = { taskId: 't', status: 'working', ttl: null, createdAt: '', lastUpdatedAt: '' };
  const ending = (content) =>
    legacy(
      exchange('tools/call', { name: 'go', task: {} }, { result: { task } }),
      exchange('tasks/result', { taskId: 't' }, { result: { content } }, 2),
    );
  expect(problemsOf('message-schema', ending('text'))[0].detail).toContain(
    "the task's result, /content",
  );
  expect(problemsOf('message-schema', ending([]))).toEqual([]);
});

test('a request that the server withdraws is cancelled', () => {
  const withdrawal = server({ method: 'notifications/cancelled', params: { requestId: 9 } });
  expect(recorded(legacy(askRoots, withdrawal)).history.row(3)).toMatchObject({
    method: 'roots/list',
    status: 'cancelled',
  });
});

test('a schema whose root is only a reference gets a fix of its own', () => {
  const outputSchema = { $ref: '#/$defs/Dir', $defs: { Dir: { type: 'object' } } };
  const [{ fix }] = problemsOf('invalid-schema', listing({ outputSchema }));
  expect(fix).toContain('beside the $ref');
});

test('a clean exchange has no problem at all', () => {
  const result = { content: [{ type: 'text', text: '18' }], structuredContent: { total: 18 } };
  expect(recorded(returning(result, TOTAL)).history.problems.current()).toEqual([]);
});

test("a definition's problem goes once it is listed without it, and its row keeps it", () => {
  const { history } = recorded(
    listing({ description: '' }),
    exchange('tools/list', {}, { result: { tools: [tool()] } }, 2),
  );
  expect(history.problems.current()).toEqual([]);
  expect(history.row(3)).toMatchObject({ method: 'tools/list', severity: 'warning' });
});

test('a silenced rule marks nothing', () => {
  const { history } = recorded(legacy(stdout('booting')));
  history.problems.silence(['stray-stdout']);
  expect([history.problems.current(), history.row(3).status]).toEqual([[], 'none']);
});

test('a flood of different faults is counted, and not kept', () => {
  const lines = Array.from({ length: MAX_PROBLEMS_PER_RULE + 50 }, (_, n) => stdout(`line ${n}`));
  const problems = problemsOf('stray-stdout', legacy(lines));
  expect([problems.length, problems.at(-1).count]).toEqual([MAX_PROBLEMS_PER_RULE + 1, 50]);
});

test('a mistyped id gets the near match', () => {
  expect(() => checkRuleId('stray-stdot')).toThrow('Did you mean stray-stdout?');
});

test('no answer makes a rule throw, and each problem says something', () => {
  const keys =
    'name description inputSchema outputSchema type properties required items default $ref pattern content text data mimeType structuredContent nextCursor';
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      anyJson,
      fc.constantFrom('object', 'array', 'image', 'go', '#'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys.split(' ')), tie('value'), { maxKeys: 6 }),
    ),
  }));
  const methods = fc.constantFrom('initialize', 'tools/call', 'resources/read', 'prompts/list');
  fc.assert(
    fc.property(value, value, methods, value, (definition, schema, method, result) => {
      const events = legacy(
        list(definition, tool({ inputSchema: schema, outputSchema: schema })),
        exchange(method, { name: 'go' }, { result }, 2),
        server({ method: 'notifications/progress', params: result }),
      );
      for (const { detail } of recorded(events).history.problems.current())
        expect(detail).toMatch(/\w.*\.$|…$/s);
    }),
  );
});
