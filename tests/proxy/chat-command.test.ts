import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCli, spawnCli, type CliOptions } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { scratchFolder, sdkServer } from '../support/paths';
import { scriptedModel, STREAMS, type Scripted } from '../support/scripted-model';
import { atTerminal, hasTerminal } from '../support/terminal';

const SERVER = sdkServer('legacy');
const adds = (args = '{"a":1,"b":2}'): Scripted => ({ calls: [['add', args]] });
const neverEnds: Scripted = (_, response) => {
  response.write(STREAMS['chat-completions']({ text: 'Once' })[0]);
  return undefined;
};

async function chat(args: string[], script: Scripted[], options?: CliOptions & { input?: string }) {
  const { flags, requests } = await scriptedModel(defer, ...script);
  return { ...(await runCli(['chat', ...flags, ...args], defer, options)), requests };
}

test('prints the answer on stdout, and reasoning, calls and mistakes on stderr, all as plain text', async () => {
  const { code, stdout, stderr, requests } = await chat(
    [SERVER, '加一下', '--yes', '--system', 'Be brief.'],
    [
      {
        reasoning: '用 add',
        calls: [
          ['ad', '{}'],
          ['add', '{"a":1'],
          ['add', '{"a":1,"b":2}'],
        ],
      },
      { text: '是 3\x1b]0;x\x07\x1b[2J\n::error::no' },
    ],
    { env: { CI: '1' } },
  );
  expect([code, stdout]).toEqual([0, '是 3\n: :error::no\n']);
  expect(stderr).toMatch(
    /reasoning \| 用 add\n→ ad \{\}\n {2}mistake: There is no tool "ad".*\n← not run.*\n→ add .*\n {2}mistake: .*not valid JSON.*\n← not run.*\n→ add \{"a":1,"b":2\}\n← ok in .*s\n {2}\| 3\n/,
  );
  expect(stderr).toContain('2 requests to the model · 200 tokens in, 40 out');
  expect(requests[0].body.messages[0].content).toContain('Be brief.');
});

test.for([
  ['--tool-style', 'native'],
  ['--tool-style', 'prompt'],
  ['--as', 'cline'],
])(
  'with %s %s, a model gets the same bytes in each language',
  { tags: ['extended'] },
  async (flags) => {
    const calls: [string, string][] = [
      ['ad', '{}'],
      ['add', '[1]'],
      ['add', '{"a":"x","c":3}'],
    ];
    const text = calls
      .map(([name, args]) => `<tool_call>{"name":"${name}","arguments":${args}}</tool_call>`)
      .join('');
    const script = [flags.includes('prompt') ? { text } : { calls }, { text: 'Sorry.' }];
    const run = (language: string) =>
      chat([SERVER, 'Add', '--yes', ...flags, '--lang', language], script);
    const [english, chinese] = await Promise.all([run('en'), run('zh')]);
    expect(chinese.stderr).toContain('没有名为 "ad" 的工具。');
    expect(chinese.requests[1].raw).toContain('There is no tool');
    expect(chinese.requests.map(({ raw }) => raw)).toEqual(english.requests.map(({ raw }) => raw));
  },
);

test('runs no call without a terminal or --yes, and reports it with its digits', async () => {
  const { code, stdout, stderr, traceText } = await chat(
    [SERVER, 'Add', '--json'],
    [adds('{"a":1234567890123456789,"b":2}')],
  );
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { end: 'calls', turns: [{ calls: [{ tool: 'add', decision: null, result: null }] }] },
  ]);
  expect(stdout).toContain('1234567890123456789');
  expect(stderr).toMatch(/→ add .*No call was run.*--yes/s);
  expect(traceText()).not.toContain('tools/call');
});

test('takes each piped line as a message of one conversation, and ends at the step limit', async () => {
  const { code, stdout, stderr, requests } = await chat(
    [SERVER, '--json', '--yes', '--max-steps', '2'],
    [{ text: 'Hello' }, adds()],
    { input: '\uFEFFHi\r\n\r\nAdd\r\nNever sent\r\n' },
  );
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { message: 'Hi', end: 'answered', text: 'Hello' },
    { message: 'Add', end: 'steps', turns: [{ calls: [{ result: { text: '3' } }] }, {}] },
  ]);
  expect([code, requests.length, requests[1].body.messages.at(-2).content]).toEqual([
    1,
    3,
    'Hello',
  ]);
  expect(stderr).toContain('Raise --max-steps');
});

test('a refused key, a dying server and a missing model each have their exit code', async () => {
  const refuses: Scripted = (_, response) =>
    void response.writeHead(401).end('{"error":{"message":"Incorrect API key"}}');
  const [refused, died, unnamed] = await Promise.all([
    chat([SERVER, 'Hi', '--json'], [refuses]),
    chat(
      ['Hi', '--yes', '--', ...faulty('dies-in-call')],
      [{ calls: [['go', '{}']] }, { text: 'Oh' }],
    ),
    runCli(['chat', SERVER, 'Hi'], defer),
  ]);
  expect([refused.code, died.code, unnamed.code]).toEqual([3, 4, 1]);
  expect(refused.stderr).toContain(JSON.parse(refused.stdout).error.fix);
  expect(died.stderr).toContain('no key');
  expect(unnamed.stderr).toContain('--model ollama/');
});

test.skipIf(process.platform === 'win32')(
  'Ctrl+C stops one message, and the trace says so',
  async () => {
    const { flags } = await scriptedModel(defer, neverEnds);
    const cli = spawnCli(['chat', SERVER, 'Hi', ...flags], defer);
    await expect.poll(cli.traceText).toContain('model-chunk');
    expect([await cli.stop('SIGINT'), cli.output.stdout]).toEqual([130, 'Once\n']);
    expect(cli.traceText()).toContain('"reason":"stopped"');
  },
);

describe.skipIf(!hasTerminal)('at a terminal (needs util-linux script)', () => {
  test('the user denies, edits and allows calls, answers a form, and stops an answer', async () => {
    const form: Scripted = { calls: [['ask_form', '{}']] };
    const meta: Scripted = { calls: [['meta', '{}']] };
    const script = [
      meta,
      meta,
      meta,
      meta,
      form,
      { text: 'Done.' },
      neverEnds,
      form,
      { text: 'Bye.' },
    ];
    const { flags, requests } = await scriptedModel(defer, ...script);
    const trace = `${scratchFolder(defer)}/chat.jsonl`;
    const { answer, press, ended, exitCode } = atTerminal(
      ['chat', sdkServer('interactive-legacy'), '--trace', trace, ...flags],
      { NO_COLOR: '1' },
    );
    await answer('> ', 'two\rlines');
    await answer('Run it?', '');
    await answer('Run it?', 'n');
    await answer('Run it?', 'e');
    await answer('Arguments: ', '\x15[1]');
    await answer('Give a JSON object', '\x15{"x":1}');
    await answer('Run it?', 'ａ');
    await answer('Run it?', 'a');
    await answer('Answer it?', 'n');
    await press('Done.', '');
    await answer('> ', 'A story');
    await press('Once', '\x03');
    await answer('> ', 'Ask again');
    await press('Answer it?', '\x03');
    await answer('> ', 'Enough');
    await press('Bye.', '');
    await press('> ', '\x04');
    expect([(await ended).match(/Stopped\./g)?.length, exitCode()]).toEqual([2, 0]);
    expect(requests[0].body.messages.at(-1).content).toBe('two\nlines');
    expect(readFileSync(trace, 'utf8').match(/(?<="decision":")\w+/g)).toEqual([
      'denied',
      'edited',
      'allowed',
      'allowed',
      'allowed',
      'allowed',
    ]);
  });
});
