import { describe, expect, test } from 'vitest';
import { readEval } from '@/lib/evals/read';
import { Driver } from '@/proxy/driver/driver';
import { runEvals, type EvalPlan } from '@/proxy/evals/run-evals';
import { ModelClient } from '@/proxy/model/model-client';
import { cannedServer } from '../support/canned';
import { connect, defer } from '../support/connect';
import { testServer } from '../support/paths';
import {
  countedAs,
  scriptedModel,
  type Scripted,
  type ScriptedReply,
} from '../support/scripted-model';

type Call = [name: string, args: string];

const LUNCH: Call = ['choose_lunch', '{"cuisine":"any"}'];
const ORDER: Call = ['orders_get', '{"id":1}'];
const LOST_ORDER: Call = ['orders_get', '{"id":404}'];
const CANCEL: Call = ['cancel_all', '{}'];
const lunch = { tool: 'choose_lunch', arguments: { cuisine: 'any' } };
const order = { tool: 'orders.get' };
const calling = (...calls: Call[]): ScriptedReply => ({ calls });
const DONE = { text: 'Done.' };

const refusal =
  (status: number): Scripted =>
  (_, response) =>
    void response.writeHead(status).end('{"error":{"message":"No."}}');

/** One server, on which each `evaluate` runs cases against a new scripted model. */
async function lunchServer(target = [testServer('lunch.js')]) {
  const server = await connect(target);
  const toolsRun = () =>
    server
      .rows()
      .filter(({ method }) => method === 'tools/call')
      .map(({ name }) => name);
  async function evaluate(cases: object[], script: Scripted[], plan: Partial<EvalPlan> = {}) {
    const { baseUrl, requests } = await scriptedModel(defer, ...script);
    const choice = { baseUrl, api: 'chat-completions', name: 'm', toolStyle: 'native' } as const;
    const model = new ModelClient(choice, { key: undefined });
    defer(() => model.close());
    const before = toolsRun().length;
    const report = await runEvals(new Driver(server.connection), {
      cases: cases.map((one, line) => {
        const prompt = 'turns' in one ? undefined : 'Go.';
        return { item: readEval(JSON.stringify({ name: 'n', prompt, ...one })), line };
      }),
      models: [model],
      ...plan,
    });
    const [result] = report.cases[0]?.results ?? [];
    return { report, requests, result, run: result?.runs[0], ran: toolsRun().slice(before) };
  }
  return { ...server, evaluate };
}

describe('the judge', () => {
  test('by default judges the first reply, and runs no tool', async () => {
    const { evaluate } = await lunchServer();
    const loose = { tool: 'choose_lunch' };
    const rows: [string, object, ScriptedReply, string[]][] = [
      ['a match', { calls: [lunch] }, calling(LUNCH), []],
      ['no call', { calls: [], contains: 'Done' }, DONE, []],
      [
        'a loose expectation before a specific one',
        { calls: [loose, lunch] },
        calling(LUNCH, ['choose_lunch', '{"cuisine":"川菜"}']),
        [],
      ],
      ['any order', { calls: [lunch, order] }, calling(ORDER, LUNCH), []],
      ['order', { calls: [lunch, order], ordered: true }, calling(ORDER, LUNCH), ['wrong-order']],
      ['an extra call', { calls: [lunch] }, calling(LUNCH, CANCEL), ['unexpected-call']],
      ['a repeat', { calls: [lunch] }, calling(LUNCH, LUNCH), ['unexpected-call']],
      ['an allowed call', { calls: [lunch], allowOtherCalls: true }, calling(ORDER, LUNCH), []],
      [
        'a call outside the allowed list',
        { calls: [lunch], allowOtherCalls: ['orders.get'] },
        calling(ORDER, LUNCH, CANCEL),
        ['unexpected-call'],
      ],
      [
        'a forbidden call',
        { calls: [], allowOtherCalls: true, forbidden: ['cancel_all'] },
        calling(CANCEL),
        ['forbidden-call'],
      ],
      [
        'an unknown tool, though any is allowed',
        { calls: [lunch], allowOtherCalls: true },
        calling(LUNCH, ['nope', '{}']),
        ['invalid-call'],
      ],
      [
        'one call for two',
        { calls: [loose, loose] },
        calling(LUNCH),
        ['missing-call', 'no-answer'],
      ],
      ['an answer for a call', { calls: [lunch] }, DONE, ['missing-call']],
      [
        'an argument for a tool that has none',
        { calls: [{ tool: 'cancel_all' }] },
        calling(['cancel_all', '{"sure":true}']),
        ['invalid-call'],
      ],
      ['another tool', { calls: [lunch] }, calling(ORDER), ['wrong-tool']],
      [
        'another value',
        { calls: [lunch] },
        calling(['choose_lunch', '{"cuisine":"川菜"}']),
        ['wrong-arguments'],
      ],
      ...[
        '{"cuisine":"any",',
        '[]',
        '{}',
        '{"cuisine":"thai"}',
        '{"cuisine":"***"}',
        '{"cuisine":"thai","table":"1"}',
        '{"cuisine":"any","people":"2"}',
        '{"cuisine":"any","spicy":true}',
      ].map((args): (typeof rows)[number] => [
        args,
        { calls: [loose] },
        calling(['choose_lunch', args]),
        ['invalid-call'],
      ]),
      [
        'a cut-off call that is valid JSON',
        { calls: [lunch] },
        { ...calling(LUNCH), isCutOff: true },
        ['invalid-call', 'no-answer'],
      ],
      ['a cut-off answer', { calls: [] }, { ...DONE, isCutOff: true }, ['no-answer']],
      ['only thoughts', { calls: [] }, { reasoning: 'Hm.' }, ['no-answer']],
      ['a call in tags', { calls: [] }, { text: '<tool_call>cancel_all' }, ['invalid-call']],
      [
        'a call as text',
        { calls: [] },
        { text: '{"name": "cancel_all", "parameters": {}}' },
        ['invalid-call'],
      ],
      ...[
        '{"name": "Ann", "parameters": 2} {"name": "orders_get", "arguments": {}}',
        '<function=cancel_all>',
        '[TOOL_CALLS]cancel_all[ARGS]{}',
        '<｜tool▁calls▁begin｜>',
        '<|tool_calls_section_begin|>',
      ].map((text): (typeof rows)[number] => [text, { calls: [] }, { text }, ['invalid-call']]),
      [
        'text only in the reasoning',
        { calls: [], contains: 'rice' },
        { ...DONE, reasoning: 'rice' },
        ['missing-text'],
      ],
    ];
    for (const [title, expectation, reply, kinds] of rows) {
      const { run, report, requests, ran } = await evaluate([{ expect: expectation }], [reply]);
      expect
        .soft([run.faults.map(({ kind }) => kind), report.passed, requests.length, ran], title)
        .toEqual([kinds, kinds.length === 0, 1, []]);
    }
  });

  test('with runTools, runs only the calls that the case expects or allows', async () => {
    const { evaluate } = await lunchServer();
    const rows: [string, object, Scripted[], kinds: string[], ran: string[]][] = [
      [
        'calls in steps',
        { calls: [order, lunch], ordered: true, contains: 'Done' },
        [calling(ORDER), calling(LUNCH), DONE],
        [],
        ['orders.get', 'choose_lunch'],
      ],
      ['a stray call', { calls: [lunch] }, [calling(LUNCH, CANCEL)], ['unexpected-call'], []],
      [
        'a later stray call',
        { calls: [lunch] },
        [calling(LUNCH), calling(CANCEL)],
        ['unexpected-call'],
        ['choose_lunch'],
      ],
      [
        'a call before its time',
        { calls: [order, { tool: 'cancel_all' }], ordered: true },
        [calling(CANCEL)],
        ['wrong-order'],
        [],
      ],
      [
        'a failure',
        { calls: [order] },
        [calling(LOST_ORDER), DONE],
        ['tool-result'],
        ['orders.get'],
      ],
      [
        'a missing failure',
        { calls: [{ ...order, isError: true }] },
        [calling(ORDER), DONE],
        ['tool-result'],
        ['orders.get'],
      ],
      [
        'no answer',
        { calls: [order] },
        [calling(ORDER), { text: ' ' }],
        ['no-answer'],
        ['orders.get'],
      ],
      [
        'the limit on steps',
        { calls: [order], allowOtherCalls: true },
        [calling(ORDER)],
        ['no-answer'],
        ['orders.get', 'orders.get', 'orders.get'],
      ],
    ];
    for (const [title, expectation, script, kinds, tools] of rows) {
      const one = { runTools: true, maxSteps: 3, expect: expectation };
      const { run, report, ran } = await evaluate([one], script);
      expect
        .soft([run.faults.map(({ kind }) => kind), report.passed, ran], title)
        .toEqual([kinds, kinds.length === 0, tools]);
    }
  });

  test('gives stand-in results, and ends at the first turn that fails', async () => {
    const { evaluate } = await lunchServer();
    const turn = { prompt: 'Go.', expect: { calls: [order] }, results: { 'orders.get': 'Lost' } };
    const script = [calling(ORDER), DONE, { ...calling(LUNCH), reasoning: 'Hungry?' }];
    const { run, requests, ran } = await evaluate([{ turns: [turn, turn, turn] }], script);
    expect([ran, requests.length]).toEqual([[], 3]);
    expect(requests[1].body.messages.at(-1)).toMatchObject({ role: 'tool', content: 'Lost' });
    expect(run).toMatchObject({
      status: 'failed',
      turn: 2,
      reasoning: 'Hungry?',
      tokens: { input: 300, output: 60 },
      faults: [
        {
          expected: { name: 'orders.get', description: 'Finds an order.' },
          chosen: { name: 'choose_lunch', description: 'Picks a dish for a hungry user.' },
        },
      ],
    });
  });

  test("does not take a server's crash for the failure that a case expects", async () => {
    const { evaluate } = await lunchServer();
    const one = { runTools: true, expect: { calls: [{ tool: 'crash', isError: true }] } };
    const { run } = await evaluate([one], [calling(['crash', '{}']), DONE]);
    expect(run).toMatchObject({
      status: 'error',
      diagnosis: { cause: 'The server did not answer the call of "crash".' },
    });
  });

  test('does not pass a model for calling no tool, if it was given none', async () => {
    const { evaluate } = await lunchServer();
    const script = [countedAs('llama.cpp', { prompt_tokens: 32 }, DONE)];
    const { report, run } = await evaluate([{ expect: { calls: [] } }], script);
    expect([report.passed, run.status]).toEqual([false, 'error']);
    expect(run.diagnosis.cause).toBe('The model was not given all of the tools and the prompt.');
  });

  test('says so if the model was not told the name of the tool that it overlooked', async () => {
    const tools = [{ name: '查天气', inputSchema: { type: 'object' } }];
    const { evaluate } = await lunchServer(cannedServer({ 'tools/list': { tools } }, defer));
    const { run } = await evaluate([{ expect: { calls: [{ tool: '查天气' }] } }], [DONE]);
    expect(run.faults[0].message).toContain('A model is not told the name "查天气"');
  });

  test('does not run a case that names what the server lacks', async () => {
    const { evaluate } = await lunchServer();
    const cases = [
      { expect: { calls: [], forbidden: ['cancel_al'] } },
      { expect: { calls: [{ ...lunch, arguments: { cusine: { $anyOf: ['any'] } } }] } },
    ];
    const { report, requests } = await evaluate(cases, [DONE]);
    expect([report.passed, requests]).toEqual([false, []]);
    expect(report.cases.map(({ invalid }) => invalid)).toEqual([
      ['The server has no tool "cancel_al". Did you mean cancel_all?'],
      ['The tool "choose_lunch" has no argument "cusine". Did you mean cuisine?'],
    ]);
  });
});

describe('the runner', () => {
  const noCall = { expect: { calls: [] } };

  test('counts a provider error apart, and gives up on a wrong key', async () => {
    const { evaluate } = await lunchServer();
    const once = await evaluate([noCall], [refusal(400), DONE], { runs: 3 });
    expect(once.result).toMatchObject({ status: 'error', passed: 2, failed: 0, errors: 1 });

    const { report, requests } = await evaluate([noCall], [refusal(401)], { runs: 1000 });
    expect(requests.length).toBeLessThan(10);
    expect(report).toMatchObject({
      passed: false,
      models: [{ errors: requests.length, skipped: 1000 - requests.length, gaveUp: {} }],
    });
  });

  test('keeps to its concurrency, and a stop keeps the runs that had ended', async () => {
    const { evaluate, trace } = await lunchServer();
    const stop = new AbortController();
    let waiting = 0;
    const hang: Scripted = () => void (++waiting === 3 && stop.abort());
    const plan = { runs: 50, concurrency: 3, signal: stop.signal };
    const { report, result, requests } = await evaluate([noCall], [DONE, DONE, hang], plan);
    expect(requests).toHaveLength(5);
    expect(report).toMatchObject({ passed: false, stopped: true });
    expect(result).toMatchObject({ passed: 2, errors: 0, skipped: 48 });
    expect(trace.history.modelRows.conversations.get(result.runs[0].conversation)).toMatchObject({
      purpose: 'eval',
      title: 'n',
    });
  });

  test('stops while it waits for the tools, even if the connection is then closed', async () => {
    const { evaluate, connection } = await lunchServer();
    const target = { kind: 'command', command: 'node', args: ['-e', 'process.stdin.resume()'] };
    void connection.restart({ ...connection.state.spec, target });
    const { report, requests } = await evaluate([noCall], [DONE], { signal: AbortSignal.abort() });
    await connection.close();
    expect(report).toMatchObject({ passed: false, stopped: true, cases: [{ invalid: [] }] });
    expect(requests).toEqual([]);
  });

  test("gives the model a description in place of the server's", async () => {
    const { evaluate } = await lunchServer();
    const descriptions = [
      { tool: 'choose_lunch', description: '饿了就用' },
      { tool: 'choose_lunch', argument: 'cuisine', description: '菜系' },
    ];
    const cases = [{ expect: { calls: [lunch] } }];
    const tried = await evaluate(cases, [DONE], { descriptions });
    expect(tried.requests[0].body.tools[0].function).toMatchObject({
      description: '饿了就用',
      parameters: {
        properties: { cuisine: { description: '菜系', enum: ['川菜', '粤菜', 'any'] } },
      },
    });
    expect(tried.run.faults[0].expected.description).toBe('饿了就用');
    expect((await evaluate(cases, [DONE])).requests[0].raw).not.toMatch(/饿了就用|菜系/);
    await expect(
      evaluate(cases, [DONE], { descriptions: [{ tool: 'gone', description: '' }] }),
    ).rejects.toThrow('no tool "gone"');
  });
});
