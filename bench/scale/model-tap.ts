import { statSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startService, type CliOptions } from '@/tests/support/cli';
import { scratchFolder, type Defer } from '@/tests/support/paths';
import { scriptedModel } from '@/tests/support/scripted-model';
import { hostAt, replyAt } from '../host-chat';
import { writeHostTraces } from './host-traces';
import { countOf, expectCount, METERED, type Load, type Outcome } from './load';
import { openPageEnd } from './page';

const SHORT_CONVERSATION = 5;

export const MODEL_TAP_LOADS: Load[] = [
  {
    title: 'The model tap',
    unit: 'turns',
    usual: 50,
    run: (count, defer) => recordSession(count, defer, METERED),
  },
  {
    title: "A host's conversation",
    unit: 'turns',
    usual: 50,
    async run(count, defer) {
      const { path, bytes } = await recordSession(count, defer);
      return { ...(await openConversation(path, count, defer)), bytes };
    },
  },
  {
    title: "A host's conversation that its provider keeps",
    unit: 'turns',
    usual: 2000,
    run: (count, defer) =>
      openConversation(writeHostTraces(count, count, defer).model, count, defer),
  },
  {
    title: 'A timeline',
    unit: `turns in conversations of ${SHORT_CONVERSATION}`,
    usual: 2000,
    async run(count, defer) {
      const { model, server } = writeHostTraces(count, SHORT_CONVERSATION, defer);
      const cli = await runCli(['log', model, '--with', server], defer, METERED);
      const made = count - Math.floor(count / SHORT_CONVERSATION);
      expectCount('linked calls', countOf('server returned', cli.stdout), made);
      return { cli };
    },
  },
];

/** Taps a host that sends all of its history with each request. */
export async function recordSession(
  turns: number,
  defer: Defer,
  options?: CliOptions,
): Promise<Outcome & { path: string }> {
  let turn = 0;
  const model = await scriptedModel(defer, () => {
    // The model numbers its calls by the requests that it has seen, whose bodies are not needed.
    model.requests.fill({ path: '', headers: {}, raw: '', body: null }, -1);
    return replyAt(turn);
  });
  const path = join(scratchFolder(defer), 'model.jsonl');
  const args = ['tap', '--model-api', model.baseUrl, '--port', '0', '--trace', path];
  const cli = await startService(args, defer, options);
  for (const ask = hostAt(cli.link); turn < turns; turn++) await ask(turn);
  await cli.stop();
  return { cli, path, bytes: statSync(path).size };
}

async function openConversation(path: string, turns: number, defer: Defer): Promise<Outcome> {
  const { cli, connection, ask } = await openPageEnd([path], defer);
  const [first] = await ask('hostConversations', { connection });
  expectCount('turns', first?.requestCount ?? 0, turns);
  await ask('hostTurn', { connection, seq: first?.latestRequest ?? 0 });
  await cli.stop();
  return { cli };
}
