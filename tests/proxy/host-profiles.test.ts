import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Driver } from '@/proxy/driver/driver';
import { runEvals } from '@/proxy/evals/run-evals';
import { ModelClient } from '@/proxy/model/model-client';
import { cannedServer } from '../support/canned';
import { chatWith } from '../support/chat';
import { englishLeftIn } from '../support/chinese';
import { runCli } from '../support/cli';
import { connect, defer } from '../support/connect';
import { projectWith, testServer } from '../support/paths';
import { scriptedModel, type Scripted } from '../support/scripted-model';

// tests/field/host-profiles.field.ts compares the profiles with the real hosts.

const SERVER = testServer('awkward.js');
const expecting = (tool: string, more = {}) => ({
  name: tool,
  prompt: 'Go.',
  expect: { calls: [{ tool }] },
  ...more,
});

async function evaluate(target: string[], settings, item, ...script: Scripted[]) {
  const { connection } = await connect(target);
  const { baseUrl, requests } = await scriptedModel(defer, ...script);
  const choice = { baseUrl, api: 'chat-completions', name: 'm', toolStyle: 'native', ...settings };
  const model = new ModelClient(choice, { key: undefined });
  defer(() => model.close());
  const report = await runEvals(new Driver(connection), {
    cases: [{ item, line: 1 }],
    models: [model],
  });
  return { requests, run: report.cases[0].results[0].runs[0] };
}

test("an eval names the server's tools, and fails for one that the host loses", async () => {
  const model = await scriptedModel(defer, { calls: [['my-Server_____', '{}']] });
  const evals = [expecting('查询天气'), expecting('查询时间')];
  const file = JSON.stringify({ version: 1, evals });
  const cwd = projectWith({ 'mcp-inspect.evals.json': file }, defer);
  const args = ['eval', SERVER, ...model.flags, '--as', 'opencode', '--trace', 'run.jsonl'];
  const { code, stdout } = await runCli(args, defer, { cwd });
  expect(code).toBe(6);
  expect(stdout).toMatch(/as opencode 1\.19\.5 gives them\. This leaves out/);
  expect(stdout).toMatch(/scripted as opencode\n查询天气 +INVALID\n查询时间 +pass 1\/1/);
  expect(stdout).toContain('the name "my-Server_____", so its model never gets "查询天气"');
  expect(readFileSync(join(cwd, 'run.jsonl'), 'utf8')).toContain('"imitates":"opencode"');
});

test.each([
  ['clin', 'Did you mean cline? The hosts are cline, codex, gemini-cli, opencode.'],
  ['codex', 'which only the Responses API has'],
])('--as %s is refused before anything is sent', async (host, message) => {
  const model = await scriptedModel(defer, { text: 'Hi.' });
  const args = ['chat', SERVER, 'Say hi.', ...model.flags, '--as', host];
  const { code, stderr } = await runCli(args, defer);
  expect([code, model.requests]).toEqual([1, []]);
  expect(stderr).toContain(message);
});

test("a call keeps the host's name, and an added argument reaches the server", async () => {
  const name = 'mcp_my-Server_files.read';
  const chat = await chatWith(
    [SERVER],
    [{ calls: [[name, '{"wait_for_previous":true}']] }, { text: 'Done.' }],
    { imitates: 'gemini-cli' },
  );
  await chat.say('Read it.');
  const [call, result] = chat.requests[1].body.messages.slice(-2);
  expect(call.tool_calls[0].function.name).toBe(name);
  expect(JSON.parse(result.content).output).toContain('files.read got {"wait_for_previous":true}');
  expect(chat.turns()[0]).toMatchObject({
    model: 'scripted as gemini-cli',
    calls: [{ tool: { name: 'files.read' }, mistakes: [] }],
  });
});

test("a call is judged by the server's schema, whatever the host made of it", async () => {
  const inputSchema = {
    type: 'object',
    properties: { days: { type: 'integer', minimum: 1 } },
    additionalProperties: false,
  };
  const target = cannedServer({ 'tools/list': { tools: [{ name: 'plan', inputSchema }] } }, defer);
  const callingWith = (args: string) => (request) => {
    const [tool] = request.body.tools;
    const [name, namespace] = tool.tools ? [tool.tools[0].name, tool.name] : [tool.function.name];
    return { calls: [[name, args, namespace]] };
  };

  const codex = { imitates: 'codex', api: 'responses' };
  const dropped = await evaluate(target, codex, expecting('plan'), callingWith('{"days":0}'));
  expect(dropped.requests[0].raw).not.toContain('minimum');
  expect(dropped.run.faults).toMatchObject([{ message: expect.stringContaining('"days"') }]);

  const waiting = callingWith('{"wait_for_previous":true}');
  const added = await evaluate(target, { imitates: 'gemini-cli' }, expecting('plan'), waiting);
  expect(added.run.faults[0].message).toContain('Gemini CLI adds the argument "wait_for_previous"');
  expect(englishLeftIn(added.run.faults[0].message)).toBeUndefined();
});

test('a stand-in reaches the model as the host would pass it, and is never refused', async () => {
  const { run, requests } = await evaluate(
    [SERVER],
    { imitates: 'gemini-cli' },
    expecting('get-sum', { results: { 'get-sum': '42' } }),
    { calls: [['mcp_my-Server_get-sum', '{}']] },
    { text: 'It is 42.' },
  );
  expect(run.status).toBe('passed');
  expect(JSON.parse(requests[1].body.messages.at(-1).content)).toEqual({
    output: '<untrusted_context>\n42\n</untrusted_context>',
  });
});
