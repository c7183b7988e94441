import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportTrace } from '@/proxy/store/export-trace';
import { Trace } from '@/proxy/store/trace';
import { runCli } from '../support/cli';
import { connect, defer } from '../support/connect';
import { CLI, ROOT, scratchFolder } from '../support/paths';
import { reopened } from '../support/reopened';

/** Its view calls `helper` with this password, logs it, and has a request blocked. */
const RECORDED = join(ROOT, 'tests/formats/trace-v1-view.jsonl');
const PASSWORD = 'Hunter2Hunter2';

function viewRows(path: string) {
  const { rows } = reopened(path).history;
  return Array.from({ length: rows.length }, (_, row) => row)
    .filter((row) => rows.field(row, 'kind') === 'view')
    .map((row) => `${rows.field(row, 'method')}: ${rows.field(row, 'status')}`);
}

async function exported(filter: string, known: string[] = []) {
  const trace = new Trace(RECORDED, 'read');
  trace.read({});
  defer(() => trace.close());
  const home = scratchFolder(defer);
  const secrets = known.map((value) => ({ value, reason: 'known' }));
  const choices = { filter, added: [], released: [] };
  const { pieces } = await exportTrace(trace, choices, { home, known: secrets });
  const path = join(home, 'export.jsonl');
  writeFileSync(path, [...pieces].join(''));
  return path;
}

test("an export masks a view's secrets, and keeps the structure of its events", async () => {
  const path = await exported('', ['blocked', 'ui/initialize']);
  expect(readFileSync(RECORDED, 'utf8')).toContain(`Signed in with ${PASSWORD}`);
  expect(readFileSync(path, 'utf8')).not.toContain(PASSWORD);
  expect(viewRows(path)).toEqual(viewRows(RECORDED));
  expect(viewRows(path)).toEqual(
    expect.arrayContaining([
      'ui/initialize: ok',
      'tools/call: ok',
      'console.warn: none',
      'blocked: none',
    ]),
  );
});

test("a filtered export pairs a view's request with its answer, and has no view unasked", async () => {
  expect(viewRows(await exported('method:ui/initialize'))).toEqual([
    'view opened: none',
    'ui/initialize: ok',
  ]);
  expect(viewRows(await exported('method:tools/list'))).toEqual([]);
});

test('log, diff and mock read a trace that has a view', { tags: ['extended'] }, async () => {
  const [log, diff, mock] = await Promise.all([
    runCli(['log', RECORDED], defer),
    runCli(['diff', RECORDED, await exported('method:list'), '--json'], defer),
    connect([process.execPath, CLI, 'mock', RECORDED]),
  ]);
  expect(log.stdout).toMatch(/ui\/initialize .* view {2}plain/);
  expect(log.stdout).toMatch(/blocked .* connect-src/);
  expect(JSON.parse(diff.stdout).changes).toEqual([]);
  const { answer } = await mock.connection.call('resources/read', { uri: 'ui://test/view.html' });
  expect(answer.response.result.contents[0].text).toContain('<h1>Plain</h1>');
});
