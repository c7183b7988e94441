import { Command, type Option } from 'commander';
import { COMMANDS } from '@/proxy/cli/commands';
import { createOfficialProgram } from '@/proxy/cli/official/arguments';
import { withLanguageOption } from '@/proxy/cli/language';
import { loadCommand } from '@/proxy/cli/program';
import { addServerOptions } from '@/proxy/cli/server-options';
import { createProgram } from '@/proxy/cli/ui-arguments';

/** Each command's usage and options, from the parsers themselves. No option is described twice. */
export async function commandReference(): Promise<string[]> {
  const loaded = await Promise.all([...COMMANDS.keys()].map(loadCommand));
  const commands = [createProgram(), ...loaded.flatMap((one) => one?.command ?? [])];
  const server = addServerOptions(new Command()).options;
  const general = withLanguageOption(new Command()).options;
  const optionsOf = (command: Command): Option[] =>
    visibleOptions(command).filter(
      ({ flags }) => ![...server, ...general].some((common) => common.flags === flags),
    );
  const rows = commands.flatMap(optionsOf).map(row);
  const sharedRows = new Set(rows.filter((text, index) => rows.indexOf(text) !== index));
  const namesOfCommandsWith = (text: string): string =>
    commands
      .filter((command) => optionsOf(command).map(row).includes(text))
      .map((command) => `\`${command.name().replace('mcp-inspect ', '')}\``)
      .join(', ');
  return [
    '## Reference',
    ...commands.flatMap((command) => describeCommand(command, optionsOf(command), sharedRows)),
    '### Shared options',
    [
      '| Option | Effect | Commands |',
      '|-|-|-|',
      ...Array.from(sharedRows, (text) => `${text} ${namesOfCommandsWith(text)} |`),
      ...general.map((option) => `${row(option)} All but \`--cli\` |`),
    ].join('\n'),
    '### Server options',
    'The page, `diff`, `login`, and each command with a TARGET take these. `tap` takes those that start or dial a server.',
    table(server.map(row)),
  ];
}

export function officialFlagsReference(): string[] {
  return [table(visibleOptions(createOfficialProgram()).map(row))];
}

function describeCommand(command: Command, options: Option[], sharedRows: Set<string>): string[] {
  const ownRows = options.map(row).filter((text) => !sharedRows.has(text));
  const shared = options.filter((option) => sharedRows.has(row(option)));
  const sharedNames = shared.map(({ long, flags }) => `\`${long ?? flags}\``).join(', ');
  return [
    `### ${command.name()}`,
    `\`${command.name()} ${command.usage()}\``,
    command.description(),
    ...(ownRows.length > 0 ? [table(ownRows)] : []),
    ...(shared.length > 0 ? [`[Shared options](#shared-options): ${sharedNames}.`] : []),
  ];
}

function visibleOptions(command: Command): Option[] {
  return command.options.filter(({ hidden }) => !hidden);
}

function row({ flags, description, argChoices }: Option): string {
  const choices = argChoices ? `: ${argChoices.map((choice) => `\`${choice}\``).join(', ')}` : '';
  return `| \`${flags}\` | ${description.replace(/[_$]/g, '\\$&')}${choices} |`;
}

function table(rows: string[]): string {
  return ['| Option | Effect |', '|-|-|', ...rows].join('\n');
}
