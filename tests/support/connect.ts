import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Diagnosis } from '@/lib/diagnosis';
import type { ServerSpec } from '@/lib/target/spec';
import { parseTarget } from '@/lib/target/target';
import { Connection } from '@/proxy/connection/connection';
import type { Step } from '@/proxy/pipeline/pipeline';
import { newTraceId } from '@/proxy/store/automatic-traces';
import { Trace } from '@/proxy/store/trace';
import { scratchFolder, testServer } from './paths';
import { modelOf, reopened } from './reopened';
import { expectTranslatedDiagnosis } from './chinese';

export const defer = (cleanUp: () => unknown) => onTestFinished(async () => void (await cleanUp()));

export const faulty = (mode: string) => [testServer('faulty.js'), mode];

/**
 * A real connection, not yet started, with ways to read its record. When the test ends, its trace
 * must reopen as the same model that it had live, and each diagnosis that it gave must translate.
 */
export function prepare(
  [first, ...args]: string[],
  options: Partial<ServerSpec> = {},
  home = scratchFolder(defer),
  { steps, listsOnDemand }: { steps?: Step[]; listsOnDemand?: boolean } = {},
) {
  const trace = new Trace(join(scratchFolder(defer), 'trace.jsonl'));
  const connection = new Connection(
    newTraceId(),
    { target: parseTarget(first, args), watch: false, ...options },
    trace,
    home,
    { steps, listsOnDemand },
  );
  const diagnoses = new Set<Diagnosis | undefined>();
  connection.on('change', () => diagnoses.add(connection.summary.diagnosis));
  trace.on('append', (event) => 'diagnosis' in event && diagnoses.add(event.diagnosis));
  defer(async () => {
    diagnoses.add(connection.authorizer.state.failure);
    await connection.close();
    diagnoses.forEach(expectTranslatedDiagnosis);
    expect(modelOf(reopened(trace.path)), 'the reopened trace').toEqual(modelOf(trace));
  });
  const rows = () => trace.history.window('all', 0, Infinity).rows;
  // The file lacks the newest lines until the next turn of the event loop, and `line` has them all.
  const lines = () => Array.from({ length: trace.lineCount }, (_, n) => String(trace.line(n)));
  return {
    connection,
    home,
    trace,
    rows,
    traceText: () => lines().join('\n'),
    events: () =>
      lines()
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
