import { InvalidArgumentError, Option, type Command } from 'commander';
import { msg } from '@/lib/i18n/text';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import type { TransportKind } from '@/lib/protocol/transport';
import { PROTOCOL_CHOICES, type ProtocolChoice } from '@/lib/protocol/versions';
import type { OAuthSettings } from '@/lib/target/spec';

export interface ServerFlags extends OAuthSettings {
  demo?: boolean;
  config?: string;
  server?: string;
  input?: string[];
  env?: string[];
  envFile?: string[];
  cwd?: string;
  cleanEnv?: boolean;
  stderrEncoding?: string;
  header?: string[];
  caFile?: string;
  insecure?: boolean;
  transport?: TransportKind;
  protocol?: ProtocolChoice;
  timeout?: number;
  silence?: string[];
  trace?: string;
}

export function addServerOptions(command: Command): Command {
  return command
    .optionsGroup(msg`Choosing the server:`)
    .option('--demo', msg`use the bundled demo server as the target`)
    .option('--config <file>', msg`use a host's config as the target`)
    .option('--server <name>', msg`which server of the config to use, if it has several`)
    .option('--input <ID=VALUE>', msg`fill in the config's \${input:ID} (repeatable)`, collect)
    .optionsGroup(msg`Starting the server:`)
    .option(
      '-e, --env <KEY=VALUE>',
      msg`set a variable in the server's environment (repeatable)`,
      collect,
    )
    .option('--env-file <file>', msg`read variables from a .env file (repeatable)`, collect)
    .option('--cwd <directory>', msg`start the server in this directory`)
    .option('--clean-env', msg`pass on only the few variables that a desktop host would`)
    .option('--stderr-encoding <name>', msg`read the server's stderr in this encoding, such as gbk`)
    .optionsGroup(msg`HTTP options:`)
    .option('--header <"Name: value">', msg`send an HTTP header (repeatable)`, collect)
    .option('--ca-file <file>', msg`also trust the certificates in this PEM file`)
    .option('--insecure', msg`accept any certificate from the server's own origin`)
    .optionsGroup(msg`Session options:`)
    .addOption(
      new Option('--transport <kind>', msg`use this transport, and try no other`).choices([
        'stdio',
        'http',
        'sse',
      ]),
    )
    .addOption(
      new Option('--protocol <version>', msg`protocol era or version (default: auto)`).choices(
        PROTOCOL_CHOICES,
      ),
    )
    .option(
      '--timeout <ms>',
      msg`time to wait for each answer (default: 60000)`,
      wholeNumber(1, MAX_TIMEOUT_MS),
    )
    .option('--silence <rule>', msg`hide a rule's problems (repeatable)`, collect)
    .option('--trace <file>', msg`record to this file, appending if it exists`)
    .optionsGroup(msg`OAuth options:`)
    .option('--client-id <id>', msg`sign in as this registered client`)
    .option(
      '--client-secret <secret>',
      msg`that client's secret, which is stored only if you save the server`,
    )
    .option('--client-metadata-url <url>', msg`sign in with this client's metadata document`)
    .option('--scope <scopes>', msg`ask for these scopes`)
    .option('--omit-resource', msg`send no "resource" parameter, for a provider that refuses it`)
    .addOption(
      new Option('--grant <type>', msg`client_credentials needs no browser`).choices([
        'authorization_code',
        'client_credentials',
      ]),
    );
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(msg`Give a whole number from ${min} to ${max}.`);
  };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const portNumber = wholeNumber(0, 65_535);
