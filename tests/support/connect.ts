import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { ServerSpec } from '@/lib/target/spec';
import { parseTarget } from '@/lib/target/target';
import { Connection } from '@/proxy/connection/connection';
import { Trace } from '@/proxy/store/trace';
import { scratchFolder, testServer } from './paths';

export const defer = (cleanUp: () => unknown) => onTestFinished(async () => void (await cleanUp()));

export const faulty = (mode: string) => [testServer('faulty.js'), mode];

/** A real connection, not yet started, with ways to read its record. */
export function prepare(
  [first, ...args]: string[],
  options: Partial<ServerSpec> = {},
  home = scratchFolder(defer),
) {
  const trace = new Trace(join(scratchFolder(defer), 'trace.jsonl'));
  const connection = new Connection(
    'test',
    { target: parseTarget(first, args), watch: false, ...options },
    trace,
    home,
  );
  defer(() => connection.close());
  const rows = () => trace.history.window('all', 0, Infinity).rows;
  const traceText = () => {
    // Reading the last event writes out what is queued.
    trace.line(
      rows().reduce(
        (last, row) => Math.max(last, row.event, row.answer ?? 0, row.httpResponse ?? 0),
        0,
      ),
    );
    return readFileSync(trace.path, 'utf8');
  };
  return {
    connection,
    home,
    trace,
    rows,
    traceText,
    events: () =>
      traceText()
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => JSON.parse(line)),
    call: (name: string, args = {}, options = {}) =>
      connection.session.request('tools/call', { name, arguments: args }, options),
    listed: () =>
      expect
        .poll(() =>
          Object.values(connection.state.lists).some(({ status }) => status === 'loading'),
        )
        .toBe(false),
  };
}

/** Resolves once it has connected or failed. */
export async function connect(words: string[], options: Partial<ServerSpec> = {}, home?: string) {
  const prepared = prepare(words, options, home);
  await prepared.connection.restart();
  return { ...prepared, state: prepared.connection.state };
}

export const textOf = ({ answer }) => answer?.response.result.content[0].text;
