import type { Command } from 'commander';
import { at } from '@/lib/json/value';
import { listedDefinition } from '@/proxy/driver/listed';
import { defineCommon } from '../invocation';
import { JSON_HELP, printOutcome } from '../outcome';
import { defineArguments, parseNamedCall } from '../typed-arguments';
import { withServer } from '../with-server';

export function define(command: Command): void {
  defineArguments(command);
  defineCommon(command, JSON_HELP, [
    'server.ts add a=1 b=2',
    'server.py ship address.zip=10001 items.0.sku=A1 tags=red tags=big',
    'localhost:8000/mcp search --args "@query.json" --json',
    'add a=1 b=2 -- uv run main.py',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const { invocation, name, argumentsFor } = await parseNamedCall(command, argv, 'TOOL');
  return withServer(invocation, async (driver) => {
    const tool = await listedDefinition(driver, 'tools', name);
    const params = { name, arguments: argumentsFor(at(tool, 'inputSchema') ?? true) };
    return printOutcome(await driver.request('tools/call', params), invocation.flags);
  });
}
