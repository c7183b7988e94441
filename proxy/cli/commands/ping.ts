import type { Command } from 'commander';
import { msg } from '@/lib/i18n/text';
import { pingMethod } from '@/lib/protocol/versions';
import { oneLine } from '@/lib/text/styled';
import { formatDuration } from '@/lib/text/units';
import { defineCommon, parseInvocation } from '../invocation';
import { JSON_HELP, printOutcome } from '../outcome';
import { withServer } from '../with-server';

export function define(command: Command): void {
  defineCommon(command, JSON_HELP, ['localhost:8000/mcp', msg`--timeout 2000 -- uv run main.py`]);
}

export function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation(command, argv);
  return withServer(invocation, async (driver) => {
    const { serverName = msg`The server`, protocolVersion, transport } = await driver.connected();
    const method = pingMethod(protocolVersion);
    const started = performance.now();
    const outcome = await driver.request(method);
    const time = formatDuration(performance.now() - started);
    const methodNote = method === 'ping' ? '' : msg`, which has no ping`;
    return printOutcome(outcome, invocation.flags, () =>
      oneLine(
        msg`${serverName} answered ${method} in ${time}, over ${transport}, in ${protocolVersion}${methodNote}.`,
      ),
    );
  });
}
