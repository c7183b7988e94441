// A reloading tap in this process, with a real server whose source a test rewrites.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { expect, vi } from 'vitest';
import { TraceFile } from '@/proxy/store/trace-file';
import { WAITS } from '@/proxy/tap/reload/limits';
import { runReloading } from '@/proxy/tap/reload/reloading-tap';
import { TapLog } from '@/proxy/tap/tap-log';
import { defer } from './connect';
import { nodeProjectWith, scratchFolder, testServer } from './paths';
import { reopened } from './reopened';

const BY_HAND = JSON.stringify(pathToFileURL(testServer('by-hand.js')));

/** The source of a server with these handlers. It logs its process id, and each line that it gets. */
export const source = (handlers = '', before = '') =>
  `import { greeting, send, serve, text, tool } from ${BY_HAND};
console.error('pid', process.pid); process.stdin.on('data', (got) => process.stderr.write(got));
${before}
serve({ ${handlers} });`;

export const until = <T>(find: () => T) => vi.waitUntil(find, { timeout: 20_000, interval: 10 });

export async function reloadingTap(code: string, { waits = {}, steps = [], env = {} } = {}) {
  const path = join(nodeProjectWith({ 'server.js': code }, defer), 'server.js');
  const tracePath = join(scratchFolder(defer), 'trace.jsonl');
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  const seen = { lines: [], messages: [], notes: [], stderr: '' };
  stderr.on('data', (text) => (seen.stderr += text));
  createInterface({ input: stdout }).on('line', (line) => {
    seen.lines.push(line);
    if (line.startsWith('{')) seen.messages.push(JSON.parse(line));
  });
  const target = { kind: 'file', path, args: [] } as const;
  let signal;
  const ended = runReloading(
    target,
    { target, env },
    {
      openLog: () => new TapLog(() => new TraceFile(tracePath, 'record'), console.error),
      streams: { stdin, stdout, stderr },
      tell: (note) => seen.notes.push(note),
      stopped: new Promise((resolve) => (signal = resolve)),
      waits: { ...WAITS, ...waits },
      steps,
    },
  );
  defer(() => (signal(), ended.catch(() => undefined)));
  await until(() => seen.notes.some((note) => note.startsWith('Watching')));

  let lastId = 0;
  const send = (message) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const answerTo = (id) => until(() => seen.messages.find((one) => one.id === id && !one.method));
  const ask = (method, params = {}, id = ++lastId) => (send({ id, method, params }), answerTo(id));
  const restarts = () => seen.notes.filter((note) => note.startsWith('Restarting')).length;
  return {
    ...{ seen, send, ask, answerTo, stdin, signal, ended, path, tracePath },
    call: async (name = 'go') => (await ask('tools/call', { name })).result.content[0].text,
    notified: () => seen.messages.filter((one) => !('id' in one)).map(({ method }) => method),
    async initialize(capabilities = {}) {
      const clientInfo = { name: 'host', version: '1' };
      const params = { protocolVersion: '2025-11-25', capabilities, clientInfo };
      const { result } = await ask('initialize', params);
      send({ method: 'notifications/initialized' });
      return result;
    },
    /** Resolves once the new process has been started. */
    async save(next: string) {
      const before = restarts();
      writeFileSync(path, next);
      await until(() => restarts() > before);
    },
    /** Closes stdin, and resolves with the trace's rows and the ids of the rules that found a problem. */
    async finish() {
      stdin.end();
      await ended;
      const { history, ending } = reopened(tracePath);
      expect(ending.cutOff).toBeUndefined();
      const { rows } = history.window('all', 0, 1000);
      const problems = rows.flatMap(({ index }) => history.problems.ofRow(index));
      const rules = problems.filter(({ rule }) => !/description/.test(rule.id));
      return { rows, rules: [...new Set(rules.map(({ rule }) => rule.id))] };
    },
  };
}
