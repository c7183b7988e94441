import { randomUUID } from 'node:crypto';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, test } from 'vitest';
import { githubReport } from '@/lib/checks/reporters/github';
import { junitReport } from '@/lib/checks/reporters/junit';
import { asPlainText, textReport } from '@/lib/checks/reporters/text';
import { EXIT_GRACE_MS } from '@/proxy/checks/final-problems';
import { SmokeCheck } from '@/proxy/checks/smoke-check';
import { Driver } from '@/proxy/driver/driver';
import { runCheckAsTest } from '@/proxy/playwright/check-test';
import { createLegacyServer } from '../servers/legacy-tools';
import { cannedServer } from '../support/canned';
import { defer, prepare } from '../support/connect';
import { legacyHandler, modernHandler, serve } from '../support/http-servers';
import { testServer } from '../support/paths';

const late = (mode: string) => [testServer('late-faults.js'), mode];
const call = (name: string, expected?: object) => ({
  name,
  method: 'tools/call',
  params: { name },
  expect: expected,
});

function driverOf(words: string[], options = {}) {
  const spec = { exitGraceMs: 10 * EXIT_GRACE_MS, silenced: ['no-description'], ...options };
  const { connection } = prepare(words, spec);
  void connection.restart();
  return new Driver(connection);
}

function check(words: string[], checks: object[] = [], options = {}) {
  const placed = checks.map((one, index) => ({ check: one, line: index + 1 }));
  const plan = { checks: placed, checksFile: 'checks.json', strict: true };
  return new SmokeCheck(driverOf(words, options), plan).run();
}

test.each([
  ['throws-at-exit', 'legacy', 'crash-at-exit', 'Error: the pool is closed'],
  ['modern-prints-at-exit', 'auto', 'stray-stdout', '"bye"'],
  ['prints-on-discovery', 'auto', 'stray-stdout', '"unknown method"'],
])('a server that %s fails', async (mode, protocol, rule, says) => {
  expect(await check(late(mode), [], { protocol })).toMatchObject({
    passed: false,
    problems: [{ rule, detail: expect.stringContaining(says) }],
  });
});

test("a check's own Playwright test fails for what the server prints at its exit", async () => {
  const faults = await runCheckAsTest(driverOf(late('prints-at-exit')), call('go'));
  expect(asPlainText(faults)).toContain('The server printed "adding"');
});

test('a server that dies after its last answer fails', async () => {
  const { passed, steps } = await check(late('dies-after-answer'), [call('go')]);
  expect([passed, steps.slice(-2)]).toMatchObject([
    false,
    [
      { kind: 'check', status: 'passed' },
      { kind: 'end', diagnosis: { cause: 'The server exited with code 3.' } },
    ],
  ]);
});

test('an era that is offered must work, and one that is not served has its reason', async () => {
  const { steps } = await check(late('modern-cannot-list'));
  expect(steps.filter(({ status }) => status === 'failed')).toMatchObject([
    { name: 'tools/list', era: 'modern' },
  ]);
  expect(asPlainText(textReport(await check(late('dies-on-discovery'))))).toContain(
    'modern not served (the server exited with code 1)',
  );
});

test('each reporter names the checks that were not run in the other era', async () => {
  const { origin } = await serve(modernHandler(), defer);
  const adds = { ...call('adds'), params: { name: 'add', arguments: { a: 1, b: 2 } } };
  const report = await check([origin], [adds]);
  const sentence = 'Not run in the legacy era: "adds".';
  expect(report.notRun).toEqual({ era: 'legacy', checks: ['adds'] });
  expect(asPlainText(textReport(report))).toContain(sentence);
  expect(githubReport(report)).toContain(`::notice title=Checks not run::${sentence}`);
  expect(junitReport(report)).toMatch(/name="adds \(legacy\)"[^>]*>\n<skipped\/>/);
});

test('a check of something that is gone fails, unless it says that it means to', async () => {
  const [isError, error] = [{ result: { isError: true } }, { error: { code: -32602 } }];
  const ask = (method: string, params: object, more = {}) => ({
    name: method,
    method,
    params,
    expect: { ...error, ...more },
  });
  const gone = [
    call('gone', isError),
    call('quiet'),
    ask('prompts/get', { name: 'gone' }),
    ask('resources/read', { uri: 'users://1/total' }),
  ];
  const meant = [
    call('go', isError),
    call('gone', { ...isError, unlisted: true }),
    ask('prompts/get', { name: 'review' }),
    ask('prompts/get', { name: 'gone' }, { unlisted: true }),
    ask('resources/read', { uri: 'orders://0/total' }),
  ];
  const { steps, problems } = await check(late('refuses-everything'), [...gone, ...meant], {
    protocol: 'legacy',
  });
  expect(steps.filter(({ kind }) => kind === 'check')).toMatchObject([
    ...gone.map(() => ({
      status: 'failed',
      diagnosis: { fix: expect.stringContaining('"unlisted": true') },
    })),
    ...meant.map(() => ({ status: 'passed' })),
  ]);
  expect(problems).toEqual([]);
});

test.each([
  ['lists a tool fails', {}, [{ rule: 'undeclared-capability' }]],
  ['has no tools passes', { 'tools/list': { code: -32601, message: 'No' } }, []],
])('a server that declares nothing and %s', async (_, answers, problems) => {
  const serverInfo = { name: 'bare', version: '1' };
  const initialize = { protocolVersion: '2025-11-25', capabilities: {}, serverInfo };
  const server = cannedServer({ initialize, ...answers }, defer);
  expect(await check(server, [], { protocol: 'legacy' })).toMatchObject({
    passed: problems.length === 0,
    problems,
  });
});

test('a server that serves only its first client fails', async () => {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await createLegacyServer().connect(transport);
  const { origin } = await serve((...given) => void transport.handleRequest(...given), defer);
  const { steps } = await check([origin]);
  expect(steps.filter(({ status }) => status !== 'passed')).toMatchObject([
    { name: 'connect again', diagnosis: { cause: expect.stringContaining('one transport') } },
  ]);
});

test("a cookie that is set again keeps its name, so Cloudflare's gets no warning", async () => {
  const handler = legacyHandler();
  const { origin } = await serve((request, response) => {
    response.setHeader('set-cookie', '__cf_bm=a-long-secret-value; Path=/');
    handler(request, response);
  }, defer);
  const { problems } = await check([`${origin}/mcp`]);
  expect(problems.map(({ rule }) => rule)).not.toContain('http-sticky-cookie');
});
