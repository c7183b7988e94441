import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { startCli, startService } from '@/tests/support/cli';
import { scratchFolder } from '@/tests/support/paths';
import { scriptedModel, type ScriptedReply } from '@/tests/support/scripted-model';
import { cleaningUp, newPage, timed, type Bench } from './measure';
import { painted, timeInPage } from './paint';

const TURNS = 200;
const SYSTEM = 'Follow the conventions of the project, and keep each answer short.\n'.repeat(900);
const TOOLS = Array.from({ length: 40 }, (_, index) => ({
  type: 'function',
  function: {
    name: `tool_${index}`,
    description: 'Reads a part of the project, and says what it found. '.repeat(18),
    parameters: { type: 'object', properties: { path: { type: 'string' } } },
  },
}));
const ANSWER = 'The **file** has what you asked for, so I will read the next one.';

/** Opens and follows a host's session, in which each request has 100 kB or more. Needs `ps`. */
export function benchHostChat({ browser }: Bench): Promise<void> {
  return cleaningUp(async (defer) => {
    const model = await scriptedModel(defer, () => replyAt(model.requests.length - 1));
    const path = join(scratchFolder(defer), 'model.jsonl');
    const tap = await startService(['tap', '--model-api', model.baseUrl, '--trace', path], defer);
    const ask = hostAt(tap.link);
    for (let turn = 0; turn < TURNS; turn++) await ask(turn);

    const page = await newPage(browser, defer);
    const { link, child } = await startCli(['--port', '0', path], defer);
    const shows = (turn: number): Promise<void> => painted(page, '[role=log]', `"${turn}.ts"`);
    const times = {
      'last turn shown': await timed(async () => {
        await page.goto(link, { waitUntil: 'commit' });
        await shows(TURNS - 1);
      }),
      'a new turn': await timed(async () => {
        await ask(TURNS);
        await shows(TURNS);
      }),
      'earlier turns': await timeInPage(page.getByRole('button', { name: /^Show more of/ }), {
        text: `"${TURNS - 30}.ts"`,
      }),
      "a request's tools and prompt": await timeInPage(
        page.getByRole('button', { name: 'What the model was given' }).last(),
        { text: `In request ${TURNS + 1} ` },
      ),
    };
    const kilobytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)]));
    const parts = Object.entries(times).map(([name, ms]) => `${name} ${Math.round(ms)} ms`);
    console.log(
      `A host's session of ${TURNS} turns: ${parts.join('; ')}; proxy ${Math.round(kilobytes / 1000)} MB`,
    );
  });
}

export function replyAt(turn: number): ScriptedReply {
  return { text: ANSWER, calls: [['tool_1', `{"path":"${turn}.ts"}`]] };
}

/** Returns what sends a turn's request, with all of the history so far. */
export function hostAt(baseUrl: string): (turn: number) => Promise<void> {
  const messages: object[] = [
    { role: 'system', content: SYSTEM },
    { role: 'user', content: 'Read the project.' },
  ];
  return async (turn) => {
    const body = JSON.stringify({ model: 'scripted', messages, tools: TOOLS, stream: true });
    await (await fetch(`${baseUrl}/chat/completions`, { method: 'POST', body })).text();
    const id = `call_${turn}_0`;
    const call = { id, function: { name: 'tool_1', arguments: `{"path":"${turn}.ts"}` } };
    messages.push(
      { role: 'assistant', content: ANSWER, tool_calls: [call] },
      { role: 'tool', tool_call_id: id, content: `export const value = ${turn};` },
    );
  };
}
