import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { runCli } from '@/tests/support/cli';
import { projectWith } from '@/tests/support/paths';
import { scriptedModel, STREAMS, type ScriptedReply } from '@/tests/support/scripted-model';
import { countOf, expectCount, METERED, SERVER, type Load } from './load';

const CALL: ScriptedReply = { text: 'I will do it.', calls: [['trivial', '{}']] };
const ANSWER: ScriptedReply = { text: 'The tool has done the work that you asked for.' };
/** The scripted model writes four characters at a time. */
const TOKEN = 'abc ';

export const CHAT_LOADS: Load[] = [
  {
    title: 'A chat',
    unit: 'questions with a call each',
    usual: 50,
    async run(count, defer) {
      let requests = 0;
      const model = await scriptedModel(defer, () => {
        model.requests.length = 0;
        return requests++ % 2 === 0 ? CALL : ANSWER;
      });
      const input = 'Do some work.\n'.repeat(count);
      const args = ['chat', '--yes', ...model.flags, ...SERVER];
      const cli = await runCli(args, defer, { ...METERED, input });
      expectCount('requests', requests, count * 2);
      return { cli, bytes: statSync(cli.tracePath()).size };
    },
  },
  {
    title: 'One reply',
    unit: 'tokens',
    usual: 2000,
    async run(count, defer) {
      const model = await scriptedModel(defer, async (_, response) => {
        for (const event of STREAMS['chat-completions']({ text: TOKEN.repeat(count) })) {
          response.write(event);
          // Without a pause, many tokens would be read as one chunk.
          await delay(1);
        }
        response.end();
        return undefined;
      });
      const args = ['chat', ...model.flags, ...SERVER];
      const cli = await runCli(args, defer, { ...METERED, input: 'Go on.' });
      expectCount('tokens', countOf(TOKEN.trim(), cli.stdout), count);
      return { cli };
    },
  },
  {
    title: 'Evals',
    unit: 'cases of 10 runs',
    usual: 100,
    async run(count, defer) {
      const model = await scriptedModel(defer, CALL);
      const evals = Array.from({ length: count }, (_, index) => ({
        name: `case ${index}`,
        prompt: 'Do some work.',
        expect: { calls: [{ tool: 'trivial' }] },
      }));
      const files = { 'mcp-inspect.evals.json': JSON.stringify({ version: 1, evals }, null, 2) };
      const args = ['eval', '--runs', '10', ...model.flags, ...SERVER];
      const cli = await runCli(args, defer, { ...METERED, cwd: projectWith(files, defer) });
      expectCount('requests', model.requests.length, count * 10);
      return { cli };
    },
  },
];
