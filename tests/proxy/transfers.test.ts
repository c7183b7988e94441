import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { credentialFor, EXPORT_PATH, UPLOAD_PATH } from '@/lib/bridge/address';
import { openBridge } from '../support/bridge';
import { startCli } from '../support/cli';
import { defer } from '../support/connect';

const HEADER = '{"format":"mcp-inspect-trace","version":1}\n';
/** Events of 100 kB each, with a secret in each. */
const traceOf = (events: number) =>
  HEADER +
  Array.from({ length: events }, (_, index) => {
    const raw = `password=hunter2 line-${index}. ${'好 '.repeat(25_000)}`;
    return `${JSON.stringify({ seq: index + 1, time: 1, run: 1, from: 'server', kind: 'stderr', raw })}\n`;
  }).join('');

async function start() {
  const cli = await startCli(['--port', '0'], defer);
  const { ask, connections } = await openBridge(cli, defer);
  const headers = { authorization: `Bearer ${credentialFor(cli.token)}` };
  const url = (path: string) => `http://127.0.0.1:${cli.port}${path}`;
  const post = (path: string, body: string) => fetch(url(path), { method: 'POST', headers, body });
  const folder = join(cli.home, 'traces');
  return {
    ask,
    post,
    tracePath: cli.tracePath,
    beginUpload: () => request(url(UPLOAD_PATH), { method: 'POST', headers }),
    files: () => (existsSync(folder) ? readdirSync(folder) : []),
    async upload(text: string) {
      const name = await (await post(UPLOAD_PATH, text)).text();
      const { output: connection } = await ask('openTrace', { name });
      await expect.poll(() => connections()[0]?.recording.phase).toBe('ended');
      return connection;
    },
  };
}

const choices = (filter: string) => JSON.stringify({ filter, added: [], released: [] });

test.each([1, 50])(
  'a trace of %i events is uploaded whole, and exported masked',
  async (events) => {
    const { upload, post, tracePath } = await start();
    const connection = await upload(traceOf(events));
    expect(readFileSync(tracePath(), 'utf8') === traceOf(events)).toBe(true);

    const exported = async (filter: string) =>
      (await post(`${EXPORT_PATH}?connection=${connection}`, choices(filter))).text();
    const whole = await exported('');
    expect(whole.includes('hunter2')).toBe(false);
    expect(whole.split('\n').slice(events + 1)).toEqual([
      '',
      JSON.stringify({ events, masked: events }),
    ]);
    expect((await exported('line-0.')).match(/line-\d+/g)).toEqual(['line-0']);
    expect(await exported('methd:x')).toContain('Did you mean method:');
  },
);

test.each([
  ['an empty file', '', 'is not an mcp-inspect trace'],
  ['a large file', 'notes'.repeat(2_000_000), 'is not an mcp-inspect trace'],
  ['a later version', HEADER.replace('1', '2'), 'is a version 2 trace'],
])('the upload of %s is refused by its name, and stores nothing', async (_, text, message) => {
  const { post, files } = await start();
  const response = await post(`${UPLOAD_PATH}?name=天气.jsonl`, text);
  expect(await response.text()).toContain(`天气.jsonl ${message}`);
  expect([response.status, files()]).toEqual([400, []]);
});

test('an upload is stored as it arrives, and deleted if it is cut off', async () => {
  const { beginUpload, files, ask } = await start();
  const upload = beginUpload().on('error', () => undefined);
  upload.write(traceOf(50));
  await expect.poll(async () => (await ask('traces')).output).toMatchObject([{ isLive: true }]);
  upload.destroy();
  await expect.poll(files).toEqual([]);
});

test('an export can be abandoned, and ends with the reason if its connection is closed', async () => {
  const { upload, post, ask } = await start();
  const connection = await upload(traceOf(300));
  const beginExport = () => post(`${EXPORT_PATH}?connection=${connection}`, choices(''));
  await (await beginExport()).body.cancel();
  const response = await beginExport();
  await ask('close', { connection });
  expect((await response.text()).split('\n').at(-1)).toBe(
    '{"error":"That connection has been closed."}',
  );
});
