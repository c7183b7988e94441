import { setTimeout as delay } from 'node:timers/promises';
import type { Input, Operation, Outputs } from '@/lib/bridge/contract';
import type { ConnectionState } from '@/lib/bridge/state';
import { openBridge } from '@/tests/support/bridge';
import { startCli } from '@/tests/support/cli';
import type { Defer } from '@/tests/support/paths';
import { METERED } from './load';

const POLL_MS = 20;

interface PageEnd {
  cli: Awaited<ReturnType<typeof startCli>>;
  connection: string;
  ask: <Name extends Operation>(name: Name, input: Input<Name>) => Promise<Outputs[Name]>;
}

/** Starts the inspector, and stands in for its page once the connection is no longer opening. */
export async function openPageEnd(args: string[], defer: Defer): Promise<PageEnd> {
  const cli = await startCli(['--port', '0', ...args], defer, METERED);
  const bridge = await openBridge(cli, defer);
  const opened = (): ConnectionState | undefined =>
    (bridge.connections() as ConnectionState[] | undefined)?.find(
      ({ status, recording }) => status !== 'Connecting' && recording?.phase !== 'reading',
    );
  while (!opened()) await delay(POLL_MS);
  return {
    cli,
    connection: opened()?.id ?? '',
    async ask(name, input) {
      const reply = (await bridge.ask(name, input)) as { output: never; message?: string };
      if (reply.message !== undefined) throw new Error(reply.message);
      return reply.output;
    },
  };
}
