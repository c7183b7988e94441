import { expect, test } from 'vitest';
import { openBridge } from '../support/bridge';
import { cannedServer, toolWith } from '../support/canned';
import { startCli } from '../support/cli';
import { defer } from '../support/connect';

test('the response that comes with the reply to a call is the event in the trace', async () => {
  const text = '中文 😀 "quoted" \\ \n\u2028'.repeat(50_000);
  const result = `{"content":[{"type":"text","text":${JSON.stringify(text)}}],\t"price":1.50}`;
  const server = cannedServer({ ...toolWith({}), 'tools/call': result }, defer);
  const cli = await startCli(['--port', '0', '--no-watch', ...server], defer);
  const { ask, connections } = await openBridge(cli, defer);
  await expect.poll(() => connections()?.[0]?.status).toBe('Connected');
  const connection = connections()[0].id;

  const call = { connection, subject: '工具', method: 'tools/call', params: '{"name":"go"}' };
  const { calls, answer, enclosure } = (await ask('call', call)).output;
  expect(enclosure).toContain(result);
  expect(answer.position).toBe(calls[0].last.answer);
  const stored = (await ask('events', { connection, positions: [answer.position] })).output;
  expect(stored).toEqual([{ ...answer.event, raw: enclosure }]);
});
