// The model is too small to choose a tool. Its score is printed, and never required.
import { join } from 'node:path';
import { expect } from 'vitest';
import { API_KINDS, TOOL_STYLES } from '@/lib/model/api';
import { runCli } from '../support/cli';
import { projectWith, testServer } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';
import { installSmallModel, startSmallModel } from './support/small-model';

const HUNGRY = '我有点饿';
const FLAVOURS = ['清淡', '麻辣', '酸甜'];
const CALL = '{"name": "choose_lunch", "arguments": {"flavour": "麻辣"}}';
// Requests of one style share their prompt, which llama-server then reads only once.
const WAYS = TOOL_STYLES.flatMap((style) =>
  API_KINDS.map((api) => ['--api', api, '--tool-style', style]),
);

async function lunchServer() {
  return ['--', (await pythonEnvironment('mcp-1')).python, testServer('lunch.py')];
}

test('a call that llama-server streams is run, and it accepts the result, over each API and style', async ({
  need,
}) => {
  const server = await need(lunchServer);
  // Examples in the template lead to a native call, and the grammar to a tagged one.
  const model = await startSmallModel(await need(installSmallModel), [
    ...['--chat-template-kwargs', '{"coached":true}', '--ctx-size', '768'],
    ...['--grammar', `root ::= ${JSON.stringify(`<tool_call>\n${CALL}\n</tool_call>`)}`],
    ...['--reverse-prompt', '\n\n'],
  ]);
  for (const way of WAYS) {
    const flags = [...model, ...way, '--yes', '--json', '--max-steps', '2'];
    const { stdout, stderr } = await runCli(['chat', HUNGRY, ...flags, ...server], defer);
    // A request may be sent twice, because llama-server can drop a connection that is being reused.
    const [asking, following] = JSON.parse(stdout).turns.filter(
      ({ status }) => status !== 'failed',
    );
    expect
      .soft([asking.calls[0], following?.status], `${way.join(' ')}\n${stdout}${stderr}`)
      .toMatchObject([
        {
          tool: 'choose_lunch',
          arguments: { flavour: '麻辣' },
          mistakes: [],
          result: { text: '推荐：麻婆豆腐' },
        },
        'done',
      ]);
    expect.soft(following?.inputTokens, way.join(' ')).toBeGreaterThan(asking.inputTokens);
  }
});

test('an eval judges what the unaided model does, over each API and style', async ({ need }) => {
  const server = await need(lunchServer);
  // The Messages API names its own limit on tokens, so there only the context ends a rambling answer.
  const model = await startSmallModel(await need(installSmallModel), ['--ctx-size', '512']);
  const calls = [{ tool: 'choose_lunch', arguments: { flavour: { $anyOf: FLAVOURS } } }];
  const evals = [{ name: 'hungry', prompt: HUNGRY, expect: { calls } }];
  const folder = projectWith({ 'evals.json': JSON.stringify({ version: 1, evals }) }, defer);
  for (const way of WAYS) {
    const flags = [...model, ...way, '--json', '--evals', join(folder, 'evals.json')];
    const { code, stdout, stderr } = await runCli(['eval', ...flags, ...server], defer);
    const [verdict] = JSON.parse(stdout).cases[0].results[0].runs;
    console.log(
      way.join(' '),
      verdict.status,
      JSON.stringify([verdict.faults, verdict.answer?.slice(0, 40)]),
    );
    const isRight =
      verdict.calls.length === 1 &&
      FLAVOURS.some((flavour) => verdict.calls[0].arguments.includes(flavour));
    expect
      .soft([verdict.status, code], stdout + stderr)
      .toEqual(isRight ? ['passed', 0] : ['failed', 6]);
    // The count shows that the tools reached the model. Over Messages, llama-server gives none if the
    // first token is only a part of a character.
    expect
      .soft(verdict.tokens?.input ?? (way.includes('messages') ? Infinity : 0), way.join(' '))
      .toBeGreaterThan(200);
  }
});
