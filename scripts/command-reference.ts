import { Command, type Option } from 'commander';
import { COMMANDS } from '@/proxy/cli/commands';
import { createOfficialProgram } from '@/proxy/cli/official/arguments';
import { withLanguageOption } from '@/proxy/cli/language';
import { loadCommand } from '@/proxy/cli/program';
import { addServerOptions } from '@/proxy/cli/server-options';
import { createProgram } from '@/proxy/cli/ui-arguments';

/** Each command's usage and options, from the parsers themselves. */
export async function commandReference(): Promise<string[]> {
  const page = createProgram();
  const loaded = await Promise.all([...COMMANDS.keys()].map(loadCommand));
  const commands = [page, ...loaded.flatMap((one) => one?.command ?? [])];
  const server = addServerOptions(new Command()).options;
  const general = withLanguageOption(new Command()).options;
  return [
    '## Reference',
    ...commands.flatMap((command) => describeCommand(command, [...server, ...general])),
    ...describeCommand(createOfficialProgram(), []),
    '### Server options',
    'The page, `diff`, `login`, and each command with a TARGET take these. `tap` takes those that start or dial a server.',
    table(server),
    '### General options',
    'The page and each command but `--cli` take this.',
    table(general),
  ];
}

function describeCommand(command: Command, shared: readonly Option[]): string[] {
  const own = command.options.filter(
    ({ flags, hidden }) => !hidden && !shared.some((one) => one.flags === flags),
  );
  return [
    `### ${command.name()}`,
    `\`${command.name()} ${command.usage()}\``,
    command.description(),
    table(own),
  ];
}

function table(options: readonly Option[]): string {
  const rows = options.map(({ flags, description, argChoices }) => {
    const choices = argChoices ? `: ${argChoices.map((choice) => `\`${choice}\``).join(', ')}` : '';
    return `| \`${flags}\` | ${description.replace(/[_$]/g, '\\$&')}${choices} |`;
  });
  return ['| Option | Effect |', '|-|-|', ...rows].join('\n');
}
