import { Command, Option } from 'commander';
import { InputError } from '@/lib/errors';
import { tryParseJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import { LOG_LEVELS } from '@/lib/protocol/logs';
import type { TransportKind } from '@/lib/protocol/transport';
import type { ProtocolChoice } from '@/lib/protocol/versions';
import type { Pair } from '@/lib/target/pairs';
import { PRODUCT } from '@/proxy/package-info';
import { COMMAND_GOES_LAST } from '../separator-advice';
import { collect, wholeNumber } from '../server-options';

/** These flags are refused, because ignoring them would change what a script does. */
const UNSUPPORTED =
  '--load --client-config --relogin --wait-for-auth --list-stored-auth --print-handoff --completion'.split(
    ' ',
  );

export interface OfficialFlags {
  method?: string;
  toolName?: string;
  toolArg?: string[];
  toolArgsJson?: string;
  uri?: string;
  cursor?: string;
  promptName?: string;
  promptArgs?: string[];
  logLevel?: string;
  metadata?: string[];
  toolMetadata?: string[];
  config?: string;
  catalog?: string;
  server?: string;
  serverUrl?: string;
  e?: string[];
  cwd?: string;
  stderrEncoding?: string;
  transport?: TransportKind;
  header?: string[];
  connectTimeout?: number;
  protocolEra?: ProtocolChoice;
  clientId?: string;
  clientSecret?: string;
  clientMetadataUrl?: string;
  strict?: boolean;
  appInfo?: boolean;
  advertiseApps?: boolean;
  verify?: boolean;
  requireDigests?: boolean;
  skillCatalogMaxSkills?: number;
  skillCatalogMaxBytes?: number;
  rename?: string;
  format?: 'text' | 'json';
  quiet?: boolean;
  output?: string;
  outputFormat?: 'json' | 'raw';
}

export function createOfficialProgram(): Command {
  const choice = (flags: string, help: string, choices: readonly string[]): Option =>
    new Option(flags, help).choices(choices);
  return new Command(`${PRODUCT.name} --cli`)
    .description("Take the official Inspector's flags, and give its output and exit codes.")
    .usage('[target...] --method METHOD [options]')
    .version(PRODUCT.version)
    .option(
      '--method <method>',
      'such as tools/list, tools/call, resources/read, skills/list or servers/list',
    )
    .option('--tool-name <name>', 'the tool, for tools/call')
    .option('--tool-arg <key=value...>', "the tool's arguments")
    .addOption(
      new Option('--tool-args-json <json>', 'the same, as one JSON object').conflicts('toolArg'),
    )
    .option('--uri <uri>', 'the resource, skill or directory')
    .option('--cursor <cursor>', 'the page, for resources/directory/read')
    .option('--prompt-name <name>', 'the prompt, for prompts/get')
    .option('--prompt-args <key=value...>', "the prompt's arguments")
    .addOption(choice('--log-level <level>', 'for logging/setLevel', LOG_LEVELS))
    .option('--metadata <key=value...>', "added to each request's _meta")
    .option('--tool-metadata <key=value...>', 'added to the _meta of tools/call')
    .option('--config <file>', "a host's config")
    .option('--catalog <file>', 'the same as --config')
    .option('--server <name>', 'which server of the config to use')
    .option('--server-url <url>', "the server's URL")
    .option('-e <KEY=VALUE>', "set a variable in the server's environment", collect)
    .option('--cwd <directory>', 'start the server in this directory')
    .option('--stderr-encoding <name>', "read the server's stderr in this encoding, such as gbk")
    .addOption(choice('--transport <kind>', 'use this transport', ['stdio', 'http', 'sse']))
    .option('--header <header...>', 'send HTTP headers, each as "Name: value"')
    .option(
      '--connect-timeout <ms>',
      'time to wait for the handshake (default: 15000)',
      wholeNumber(0, MAX_TIMEOUT_MS),
    )
    .addOption(choice('--protocol-era <era>', 'default: legacy', ['legacy', 'auto', 'modern']))
    .option('--client-id <id>', 'the registered OAuth client')
    .option('--client-secret <secret>', 'its secret')
    .option('--client-metadata-url <url>', 'its metadata document')
    .option('--strict', 'with tools/list, exit with 6 if a definition has an error')
    .option(
      '--app-info',
      "with tools/list or tools/call, describe each tool's app and call nothing",
    )
    .option('--advertise-apps', 'declare the Apps extension to the server')
    .option('--verify', "with skills/list or skills/get, check each skill and its files' digests")
    .option('--require-digests', 'with --verify, exit with 9 if a skill has no digests')
    .option(
      '--skill-catalog-max-skills <count>',
      'with --verify, read at most this many skills (default: 256)',
      wholeNumber(1, Number.MAX_SAFE_INTEGER),
    )
    .option(
      '--skill-catalog-max-bytes <count>',
      'with --verify, begin no skill after this many bytes (default: 67108864)',
      wholeNumber(1, Number.MAX_SAFE_INTEGER),
    )
    .addOption(choice('--format <format>', 'json prints one line, {"result":…}', ['text', 'json']))
    .option('-q, --quiet', "leave out the server's stderr, and problems")
    .option('--output <file>', 'write the result to this file')
    .addOption(
      choice('--output-format <format>', "raw writes the result's text or bytes", ['json', 'raw']),
    )
    .addOption(new Option('--rename <name>').hideHelp())
    .addOption(new Option('--stored-auth-only').hideHelp())
    .addOption(new Option('--use-stored-auth').hideHelp())
    .addOption(new Option('--callback-url <url>').hideHelp())
    .helpOption('-h, --help', 'show this help')
    .addHelpText(
      'after',
      `\nExample:\n  ${PRODUCT.name} --cli node build/index.js --method tools/call --tool-name add --tool-arg a=1 b=2`,
    )
    .allowUnknownOption()
    .allowExcessArguments()
    .exitOverride();
}

/** Unknown flags go to the server. `--` separates the target from our flags, in either order. */
export function parseOfficialArguments(argv: string[]): { target: string[]; flags: OfficialFlags } {
  const cut = argv.indexOf('--');
  const [before, after] = cut < 0 ? [argv, []] : [argv.slice(0, cut), argv.slice(cut + 1)];
  const isTargetFirst = cut > 0 && !before[0]?.startsWith('-');
  const [leading, options, trailing] = isTargetFirst ? [before, after, []] : [[], before, after];

  const refused = options.find((word) => UNSUPPORTED.includes(word.split('=')[0] ?? ''));
  if (refused)
    throw new InputError(`mcp-inspect does not have the official Inspector's ${refused}.`);
  const program = createOfficialProgram().parse(options, { from: 'user' });
  const start = isTargetFirst ? 0 : program.args.findIndex((word) => !word.startsWith('-'));
  return {
    target: [...leading, ...(start < 0 ? [] : program.args.slice(start)), ...trailing],
    flags: program.opts(),
  };
}

export function pairsOf(words: string[] = []): Pair[] {
  return words.map((word) => {
    const [, key, value] = /^([^=]+)=(.+)$/s.exec(word) ?? [];
    if (key === undefined || value === undefined)
      throw new InputError(`"${word}" is not of the form key=value. ${COMMAND_GOES_LAST}`);
    return [key, value];
  });
}

/** Parses key=value words. A value that is not valid JSON stays a string. */
export function objectOf(words: string[] | undefined): JsonObject {
  return Object.fromEntries(pairsOf(words).map(([key, text]) => [key, jsonOrText(text)]));
}

export function jsonOrText(text: string): JsonObject[string] {
  const json = tryParseJson(text);
  return json === undefined ? text : json;
}
