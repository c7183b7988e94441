import { InvalidArgumentError, Option, type Command } from 'commander';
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
    .optionsGroup('Server options:')
    .option('--demo', 'use the bundled demo server as the target')
    .option('--config <file>', "use a host's config as the target")
    .option('--server <name>', 'which server of the config to use, if it has several')
    .option('--input <ID=VALUE>', "fill in the config's ${input:ID} (repeatable)", collect)
    .option(
      '-e, --env <KEY=VALUE>',
      "set a variable in the server's environment (repeatable)",
      collect,
    )
    .option('--env-file <file>', 'read variables from a .env file (repeatable)', collect)
    .option('--cwd <directory>', 'start the server in this directory')
    .option('--clean-env', 'pass on only the few variables that a desktop host would')
    .option('--stderr-encoding <name>', "read the server's stderr in this encoding, such as gbk")
    .option('--header <"Name: value">', 'send an HTTP header (repeatable)', collect)
    .option('--ca-file <file>', 'also trust the certificates in this PEM file')
    .option('--insecure', "accept any certificate from the server's own origin")
    .addOption(
      new Option('--transport <kind>', 'use this transport, and try no other').choices([
        'stdio',
        'http',
        'sse',
      ]),
    )
    .addOption(
      new Option('--protocol <version>', 'protocol era or version (default: auto)').choices(
        PROTOCOL_CHOICES,
      ),
    )
    .option(
      '--timeout <ms>',
      'time to wait for each answer (default: 60000)',
      wholeNumber(1, MAX_TIMEOUT_MS),
    )
    .option('--silence <rule>', "hide a rule's problems (repeatable)", collect)
    .option('--trace <file>', 'record to this file, appending if it exists')
    .optionsGroup('OAuth options:')
    .option('--client-id <id>', 'sign in as this registered client')
    .option('--client-secret <secret>', "that client's secret, which is never stored")
    .option('--client-metadata-url <url>', "sign in with this client's metadata document")
    .option('--scope <scopes>', 'ask for these scopes')
    .option('--omit-resource', 'send no "resource" parameter, for a provider that refuses it')
    .addOption(
      new Option('--grant <type>', 'client_credentials needs no browser').choices([
        'authorization_code',
        'client_credentials',
      ]),
    );
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const portNumber = wholeNumber(0, 65_535);
