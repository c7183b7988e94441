import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import type { EvalResults } from '@/lib/bridge/eval-results';
import { EvalRunner } from '@/proxy/evals/page-runner';
import { ModelClient } from '@/proxy/model/model-client';
import { connect, defer } from '../support/connect';
import { scratchFolder, testServer } from '../support/paths';
import { scriptedModel, type Scripted } from '../support/scripted-model';

/** A call changes the description without a notification, or with `hang` stops all listing. */
const SERVER = `
import { serve } from '${pathToFileURL(testServer('by-hand.js'))}';
let args = {};
serve({
  'tools/list': () => args.hang
    ? undefined
    : { tools: [{ name: 'go', description: args.text, inputSchema: { type: 'object' } }] },
  'tools/call': ({ params }) => ((args = params.arguments), { content: [] }),
});`;
const ITEM = { name: 'goes', prompt: 'Go', expect: { calls: [{ tool: 'go' }] } };

async function runnerWith(...script: Scripted[]) {
  const file = join(scratchFolder(defer), 'server.mjs');
  writeFileSync(file, SERVER);
  const server = await connect([file]);
  await server.listed();
  const { baseUrl } = await scriptedModel(defer, ...script);
  const choice = { baseUrl, api: 'chat-completions', name: 'm', toolStyle: 'native' } as const;
  const model = new ModelClient(choice, { key: undefined });
  defer(() => model.close());
  const runner = new EvalRunner(server.connection);
  return {
    ...server,
    runner,
    results: () => runner.board.resultsAfter(undefined) as EvalResults,
    run: (key: string, { runs = 1, isTuned = false } = {}) =>
      runner.run({
        cases: [{ item: ITEM, line: 1, key, caseId: key }],
        models: [model],
        runs,
        isTuned,
      }),
    tune: (description?: string) => runner.board.tune({ connection: '', tool: 'go', description }),
  };
}

test('a pass is outdated by other tools or other tuning, and by nothing less', async () => {
  const { run, results, call, tune, traceText } = await runnerWith({ calls: [['go', '{}']] });
  const states = () => results().scores.map(({ status, outdatedBy }) => outdatedBy ?? status);
  await run('a');
  tune('One');
  await run('a', { isTuned: true });
  expect(states()).toEqual(['passed', 'passed']);
  expect(traceText()).toContain('goes (tuned descriptions)');
  tune('Two');
  expect(states()).toEqual(['passed', 'tuning']);
  tune();
  await call('go', { text: 'Changed' });
  await run('b');
  expect(states()).toEqual(['server', 'passed']);
});

test('errors stay out of the cost, and a stop before the first run keeps the results', async () => {
  const { run, results, call, runner } = await runnerWith(
    (_, response) => void response.writeHead(401).end('{}'),
    { text: 'No.' },
  );
  await run('a', { runs: 3 });
  const { scores } = results();
  expect(scores).toMatchObject([{ failed: 2, errors: 1, tokens: { input: 200 } }]);
  expect(runner.board.detailOf(scores[0].serial).groups).toMatchObject([
    { count: 2, verdict: { status: 'failed' } },
    { count: 1, verdict: { status: 'error' } },
  ]);

  await call('go', { hang: true });
  const running = run('a');
  expect(() => run('a')).toThrow('Evals are running');
  await runner.stop();
  await running;
  expect(results()).toMatchObject({ scores, progress: undefined, troubles: [{}] });
});
