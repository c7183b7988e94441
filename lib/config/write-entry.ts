import { stringify as stringifyToml } from 'smol-toml';
import { escapeHidden } from '@/lib/copy/hidden-characters';
import type { ConfigValue } from '@/lib/copy/left-out';
import type { StdioConfig, TransportConfig } from '@/lib/copy/snippet';
import { msg } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { acceptedEntryName } from './entry-name';
import { droppedNote } from './environment';
import type { Host } from './host';
import { writeTimeouts } from './timeouts';
import { ValueWriter } from './write-values';

export interface WrittenEntry {
  /** A whole config with this one server. Undefined if the host's file cannot hold it. */
  text: string | undefined;
  /** What the user still has to do or know. */
  notes: string[];
  /** Whether the entry changes to the server's current folder. Unset if the host supports `cwd`. */
  keepsFolder?: boolean;
  /** Whether a tap could restart the server, as it can any that it starts. */
  canReload?: boolean;
  values?: ConfigValue[];
}

type Settings = Pick<ServerSpec, 'timeoutMs' | 'startTimeoutMs' | 'origin'>;

/** Writes a server as a config entry in a host's format. */
export function writeEntry(
  host: Host,
  wantedName: string,
  config: TransportConfig,
  settings: Settings = {},
): WrittenEntry {
  const { urlKeys = { http: 'url', sse: 'url' }, rootKey = 'mcpServers' } = host;
  const values = new ValueWriter(host);
  let location: object;
  if (config.transport === 'stdio') location = processEntry(config, host, values);
  else {
    const urlKey = urlKeys[config.transport];
    if (urlKey === undefined) return { text: undefined, notes: [whyNoUrl(host)] };
    location = { [urlKey]: values.url(config.url), ...values.headers(config.headers) };
  }

  const name = acceptedEntryName(host, wantedName);
  const others = otherSettings(host, settings);
  const entry = { type: host.types?.[config.transport], ...location, ...others.written };
  const file = { [rootKey]: { [name]: entry } };
  const dropped = config.transport === 'stdio' ? config.env.map(([variable]) => variable) : [];
  return {
    text: escapeHidden(
      host.isToml ? stringifyToml(file) : `${JSON.stringify(file, undefined, 2)}\n`,
    ),
    notes: [
      ...values.notes,
      ...(name === wantedName
        ? []
        : [msg`${host.name} refuses the name "${wantedName}", so it is "${name}" here.`]),
      ...dropped.filter((one) => host.dropsFromEnv?.test(one)).map((one) => droppedNote(host, one)),
      ...others.notes,
    ],
  };
}

function processEntry(
  { command, args, cwd, env }: StdioConfig,
  host: Host,
  values: ValueWriter,
): object {
  const words = args.map((word) => values.argument(word));
  return {
    ...(host.commandIsList ? { command: [command, ...words] } : { command, args: words }),
    cwd: (host.takesCwd && cwd) || undefined,
    ...values.env(env),
  };
}

function whyNoUrl({ name, urlKeys }: Host): string {
  return urlKeys?.http
    ? msg`${name} does not speak HTTP+SSE. Serve Streamable HTTP, and connect to that.`
    : msg`${name} does not accept a URL in its config file. Add the address in its settings, as a connector.`;
}

/** The timeouts, and the host-only settings of the entry that the server was read from. */
function otherSettings(host: Host, settings: Settings): { written: object; notes: string[] } {
  const { origin, timeoutMs } = settings;
  const own = origin?.settings ?? {};
  const timeouts = writeTimeouts(settings, host);
  // The unit of a timeout from an unknown host is unknown, so only its number can be kept.
  const keepsNumber =
    origin?.host === undefined && 'timeout' in own && host.timeout?.[0] === 'timeout' && !timeoutMs;
  const kept = origin?.host === host.name ? own : { ...(keepsNumber && { timeout: own.timeout }) };
  const written = { ...host.adds?.settings, ...kept, ...timeouts };
  const left = Object.keys(own).filter((key) => !(key in written));
  const notes = [
    keepsNumber &&
      (host.timeout?.[1] === 1
        ? msg`"timeout" is copied as it was written. ${host.name} reads it as milliseconds.`
        : msg`"timeout" is copied as it was written. ${host.name} reads it as seconds.`),
    timeoutMs &&
      !host.timeout &&
      msg`The timeout is left out, since ${host.name} is not known to have one.`,
    left.length > 0 &&
      msg`These settings are left out, since ${host.name} may not know them: ${left.join(', ')}.`,
    Object.keys(host.adds?.settings ?? {}).some((key) => !(key in kept)) && host.adds?.reason,
  ];
  return { written, notes: notes.flatMap((note) => note || []) };
}
