import type { Command } from 'commander';
import type { Json, JsonObject } from '@/lib/json/value';
import { AssignedArguments, parseAssignment } from '@/lib/schema/assignments';
import { readJsonOperand } from './json-operand';
import { tell } from './terminal';

export interface ArgumentFlags {
  args?: string;
}

export function defineArguments(command: Command): void {
  command.option('--args <json>', 'the arguments as JSON, "@file", or - for standard input');
}

/** Reads what was typed before a server is started. The function types it, once the schema is known. */
export async function readArguments(
  words: string[],
  { args }: ArgumentFlags,
): Promise<(schema: Json) => JsonObject> {
  const assignments = words.map(parseAssignment);
  const base = args === undefined ? {} : await readJsonOperand(args, '--args');
  return (schema) => {
    const assigned = new AssignedArguments(schema, base);
    for (const assignment of assignments) assigned.assign(assignment);
    for (const key of assigned.undeclared)
      tell(`The schema has no argument ${key}. It is sent all the same.`);
    return assigned.value;
  };
}
