import type { Command, Option } from 'commander';
import { COMMANDS } from '@/proxy/cli/commands';
import { createOfficialProgram } from '@/proxy/cli/official/arguments';
import { loadCommand } from '@/proxy/cli/program';
import { createProgram } from '@/proxy/cli/ui-arguments';

/** Each command's usage and options, from the parsers themselves. */
export async function commandReference(): Promise<string[]> {
  const page = createProgram();
  const loaded = await Promise.all([...COMMANDS.keys()].map(loadCommand));
  const commands = [page, ...loaded.flatMap((one) => one?.command ?? []), createOfficialProgram()];
  const shared = page.options.filter(({ helpGroupHeading }) => helpGroupHeading);
  return [
    '## Reference',
    ...commands.flatMap(describeCommand),
    '### Server options',
    'The page, `diff`, `login`, and each command with a TARGET take these. `tap` takes those that start or dial a server.',
    table(shared),
  ];
}

function describeCommand(command: Command): string[] {
  const own = command.options.filter(
    ({ helpGroupHeading, hidden }) => !helpGroupHeading && !hidden,
  );
  return [
    `### ${command.name()}`,
    `\`${command.name()} ${command.usage()}\``,
    command.description(),
    table(own),
  ];
}

function table(options: Option[]): string {
  const rows = options.map(({ flags, description, argChoices }) => {
    const choices = argChoices ? `: ${argChoices.map((choice) => `\`${choice}\``).join(', ')}` : '';
    return `| \`${flags}\` | ${description.replace(/[_$]/g, '\\$&')}${choices} |`;
  });
  return ['| Option | Effect |', '|-|-|', ...rows].join('\n');
}
