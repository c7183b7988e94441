import type { Command } from 'commander';
import type { Json, JsonObject } from '@/lib/json/value';
import { AssignedArguments, parseAssignment } from '@/lib/schema/assignments';
import { parseInvocation, type Invocation } from './invocation';
import { readJsonOperand } from './json-operand';
import { tell } from './terminal';

interface NamedCall {
  invocation: Invocation & { about: string };
  name: string;
  /** Types what was given, once the schema is known. */
  argumentsFor: (schema: Json) => JsonObject;
}

export function defineArguments(command: Command): void {
  command.option('--args <json>', 'the arguments as JSON, "@file", or - for standard input');
}

/** Reads a tool's or a prompt's name and arguments, before a server is started. */
export async function parseNamedCall(
  command: Command,
  argv: string[],
  operand: string,
): Promise<NamedCall> {
  const invocation = parseInvocation<{ args?: string }>(command, argv, {
    required: [operand],
    most: Infinity,
  });
  const [name = '', ...words] = invocation.operands;
  const { args } = invocation.flags;
  const assignments = words.map(parseAssignment);
  const base = args === undefined ? {} : await readJsonOperand(args, '--args');
  const argumentsFor = (schema: Json): JsonObject => {
    const assigned = new AssignedArguments(schema, base);
    for (const assignment of assignments) assigned.assign(assignment);
    for (const key of assigned.undeclared)
      tell(`The schema has no argument ${key}. It is sent all the same.`);
    return assigned.value;
  };
  return { invocation: { ...invocation, about: name }, name, argumentsFor };
}
