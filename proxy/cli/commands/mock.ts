import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { msg, t } from '@/lib/i18n/text';
import { objectAt } from '@/lib/json/value';
import { RecordedAnswers } from '@/lib/mock/recorded-answers';
import { Replay } from '@/lib/mock/replay';
import { mockOnHttp, mockOnStdio } from '@/proxy/mock/serve-mock';
import { EXIT } from '../exit-codes';
import { defineHelp } from '../help';
import { usageError } from '../invocation';
import { traceToRead } from '../open-trace';
import { portNumber } from '../server-options';
import { nextStopSignal } from '../stop-signals';
import { print, tell } from '../terminal';

export function define(command: Command): void {
  command.option(
    '--port <number>',
    msg`serve Streamable HTTP on this port instead of stdio; 0 picks a free one`,
    portNumber,
  );
  defineHelp(command, { examples: ['host.jsonl', 'host.jsonl --port 8000'] });
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const [path, ...excess] = command.parse(argv, { from: 'user' }).args;
  if (path === undefined || excess.length > 0) throw usageError(command, msg`Name one trace.`);
  const trace = traceToRead(path);
  const { handshake } = trace.history.model;
  const answers = new RecordedAnswers(trace.history.rows, (position) => trace.event(position));
  if (answers.isEmpty)
    throw new InputError(
      msg`${path} has no responses from a server, so there is nothing to replay.`,
    );
  const handshakeResult =
    objectAt(handshake && answers.responseAt(handshake.response), 'result') ?? {};
  const newReplay = (): Replay => new Replay(answers, handshakeResult);

  const { port } = command.opts<{ port?: number }>();
  if (port === undefined) {
    if (process.stdin.isTTY)
      tell(t`Serving on standard input and output, for a client to start. For HTTP, give --port.`);
    await mockOnStdio(newReplay());
    return EXIT.ok;
  }
  const { serveOnLoopback } = await import('@/proxy/http/loopback-service');
  const { origin } = await serveOnLoopback(port, mockOnHttp(newReplay));
  const stop = nextStopSignal();
  print([[`${origin}/mcp`]]);
  await stop;
  return EXIT.ok;
}
