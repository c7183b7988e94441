import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { msg, t } from '@/lib/i18n/text';
import type { Json, JsonObject } from '@/lib/json/value';
import { AssignedArguments, parseAssignment, type Assignment } from '@/lib/schema/assignments';
import { parseInvocation, type Invocation } from './invocation';
import { readJsonOperand } from './json-operand';
import { COMMAND_GOES_LAST } from './separator-advice';
import { tell } from './terminal';

interface NamedCall {
  invocation: Invocation & { about: string };
  name: string;
  /** Converts the given arguments to the schema's types. */
  argumentsFor: (schema: Json) => JsonObject;
}

export function defineArguments(command: Command): void {
  command.option('--args <json>', msg`the arguments as JSON, "@file", or - for standard input`);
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
    isOptional: (word) => word.includes('='),
  });
  const [name = '', ...words] = invocation.operands;
  const { args } = invocation.flags;
  // Parse --args first: a shell that strips JSON's quotes also splits it into stray words.
  const base = args === undefined ? {} : await readJsonOperand(args, '--args');
  const assignments = words.map(readAssignment);
  const argumentsFor = (schema: Json): JsonObject => {
    const assigned = new AssignedArguments(schema, base);
    for (const assignment of assignments) assigned.assign(assignment);
    for (const key of assigned.undeclared)
      tell(t`The schema has no argument ${key}. It is sent anyway.`);
    return assigned.value;
  };
  return { invocation: { ...invocation, about: name }, name, argumentsFor };
}

/** A word with no = may be the start of a server's command, whose -- was lost. */
function readAssignment(word: string): Assignment {
  try {
    return parseAssignment(word);
  } catch (error) {
    if (!(error instanceof InputError) || /[={]/.test(word)) throw error;
    throw new InputError(`${error.message} ${COMMAND_GOES_LAST}`);
  }
}
