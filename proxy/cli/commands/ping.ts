import type { Command } from 'commander';
import { t } from '@/lib/i18n/text';
import { pingMethod } from '@/lib/protocol/versions';
import { oneLine } from '@/lib/text/styled';
import { formatDuration } from '@/lib/text/units';
import { defineCommon, parseInvocation } from '../invocation';
import { JSON_HELP, printOutcome } from '../outcome';
import { withServer } from '../with-server';

export function define(command: Command): void {
  defineCommon(command, JSON_HELP, ['localhost:8000/mcp', '--timeout 2000 -- uv run main.py']);
}

export function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation(command, argv);
  return withServer(invocation, async (driver) => {
    const { serverName = t`The server`, protocolVersion, transport } = await driver.connected();
    const method = pingMethod(protocolVersion);
    const started = performance.now();
    const outcome = await driver.request(method);
    const time = formatDuration(performance.now() - started);
    return printOutcome(outcome, invocation.flags, () =>
      oneLine(
        method === 'ping'
          ? t`${serverName} answered ${method} in ${time}, over ${transport}, in ${protocolVersion}.`
          : t`${serverName} answered ${method} in ${time}, over ${transport}, in ${protocolVersion}, which has no ping.`,
      ),
    );
  });
}
