import { expect, test } from 'vitest';
import { testRules, type Case } from '@/tests/support/rule-cases';
import { client, recorded, server } from '@/tests/support/recorded';
import {
  legacy,
  lifecycle,
  modern,
  NOT_FOUND,
  overHttp,
  page,
  ping,
  pong,
  stdout,
} from '@/tests/support/rule-events';
import { WIRE_RULES } from '.';

const CASES = {
  'stray-stdout': [
    '"booting"',
    legacy(stdout('booting')),
    legacy({ ...stdout('up'), kind: 'stderr' }),
    overHttp(stdout('listening')),
  ],
  'glued-output': [
    '"working..."',
    legacy(ping, stdout(`working...${pong.raw}`)),
    legacy(stdout('working... {"a":1}')),
  ],
  'invalid-json': [
    'NaN',
    legacy(ping, stdout('{"jsonrpc":"2.0","id":1,"result":{"x":NaN}}')),
    legacy(stdout("{'a': 1}")),
  ],
  'not-utf8': [
    'another encoding',
    legacy(ping, { ...pong, rawBase64: 'xOM=' }),
    legacy(stdout('\uFFFD', { kind: 'stderr', rawBase64: 'xOM=' })),
  ],
  'stderr-encoding': [
    'not UTF-8',
    legacy(stdout('\uFFFD', { kind: 'stderr', rawBase64: 'xOM=' })),
    legacy(stdout('你', { kind: 'stderr', rawBase64: 'xOM=', encoding: 'gbk' })),
    legacy(stdout('\uFFFD', { kind: 'stderr' })),
  ],
  'invalid-jsonrpc': [
    'both "result" and "error"',
    legacy(ping, server({ id: 1, result: {}, error: null })),
    legacy(ping, pong),
    legacy(server({ id: null, ...NOT_FOUND })),
  ],
  'extra-envelope-key': [
    '"took"',
    legacy(ping, server({ id: 1, result: {}, took: 3 })),
    legacy(ping, server({ id: 1, result: { took: 3 } })),
  ],
  'unknown-id': [
    'the id 1',
    legacy(pong),
    legacy(ping, pong),
    legacy({ ...ping, raw: '{' }, server({ id: null, ...NOT_FOUND })),
  ],
  'repeated-response': ['The id 1', legacy(ping, pong, pong), legacy(ping, pong, ping, pong)],
  'retyped-id': ['as a string', legacy(ping, server({ id: '1', result: {} })), legacy(ping, pong)],
  'reused-id': [
    'The id 1',
    legacy(ping, pong, ping),
    modern(ping, pong, ping),
    legacy([1, 2].map((count) => client({ id: `${'a'.repeat(80)}:${count}`, method: 'ping' }))),
  ],
  'unanswered-request': [
    'ping got no response',
    legacy(
      ping,
      lifecycle({ phase: 'end', diagnosis: { cause: 'The server exited with code 1.' } }),
    ),
    legacy(ping, lifecycle({ phase: 'end' })),
  ],
  'request-timed-out': [
    'ping',
    legacy(ping, lifecycle({ phase: 'abandoned', request: 4, reason: 'timeout' })),
    legacy(ping, lifecycle({ phase: 'abandoned', request: 4, reason: 'cancelled' })),
  ],
  'content-length-framing': [
    'The server sent',
    [stdout('Content-Length: 36\r'), stdout('\r'), stdout(`${pong.raw}Content-Length: 36\r`)],
    legacy(stdout('Content-Length: 36')),
  ],
  'crash-at-exit': [
    'code 1. Its stderr has "ValueError: closed"',
    legacy(
      { ...stdout('ValueError: closed'), kind: 'stderr' },
      lifecycle({ phase: 'end', exitCode: 1, exitedByItself: true }),
    ),
    legacy(lifecycle({ phase: 'end', exitCode: 0, exitedByItself: true })),
    // This is how taskkill ends a process.
    legacy(lifecycle({ phase: 'end', exitCode: 1 })),
  ],
  'repeated-cursor': [
    '"a" twice',
    legacy(page(1, undefined, 'a'), page(2, 'a', 'a')),
    legacy(page(1, undefined, 'a'), page(2, undefined, 'a')),
    legacy(page(1, undefined, 'a'), page(2, 'a', 'b'), page(3, 'a', 'b')),
  ],
} satisfies Record<string, Case>;

testRules(WIRE_RULES, CASES, { verbatim: ['invalid-json'] });

test.each([
  ['client', 'frame', 'Cline tries this'],
  ['server', 'stdout', 'The server sent'],
])('Content-Length framing by the %s is one problem', (from, kind, says) => {
  const lines = ['Content-Length: 36\r', '\r', `${ping.raw}Content-Length: 36\r`, '\r'];
  const { history } = recorded(lines.map((raw) => ({ from, kind, raw })));
  expect(history.problems.current()).toMatchObject([
    { rule: { id: 'content-length-framing' }, from, detail: expect.stringContaining(says) },
  ]);
});
