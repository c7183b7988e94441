import { stringify as stringifyToml } from 'smol-toml';
import type { ProcessReach, Reach } from '@/lib/copy/snippet';
import type { ServerSpec } from '@/lib/target/spec';
import { droppedNote } from './environment';
import type { Host } from './host';
import { writeTimeouts } from './timeouts';
import { ValueWriter } from './write-values';

export interface WrittenEntry {
  /** A whole config with this one server. Undefined if the host's file cannot hold it. */
  text: string | undefined;
  /** What the user has still to do or know. */
  notes: string[];
  /** Whether it starts the server in its present folder, if the host leaves that as a choice. */
  keepsFolder?: boolean;
}

type Settings = Pick<ServerSpec, 'timeoutMs' | 'startTimeoutMs' | 'origin'>;

/** A server in a host's own words. */
export function writeEntry(
  host: Host,
  wanted: string,
  reach: Reach,
  settings: Settings = {},
): WrittenEntry {
  const { urlKeys = { http: 'url', sse: 'url' }, rootKey = 'mcpServers' } = host;
  const values = new ValueWriter(host);
  let located: object;
  if (reach.transport === 'stdio') located = processEntry(reach, host, values);
  else {
    const urlKey = urlKeys[reach.transport];
    if (urlKey === undefined) return { text: undefined, notes: [whyNoUrl(host)] };
    located = { [urlKey]: values.url(reach.url), ...values.headers(reach.headers) };
  }

  const name = nameFor(host, wanted);
  const others = otherSettings(host, settings);
  const entry = { type: host.types?.[reach.transport], ...located, ...others.written };
  const config = { [rootKey]: { [name]: entry } };
  const dropped = reach.transport === 'stdio' ? reach.env.map(([variable]) => variable) : [];
  return {
    text: host.isToml ? stringifyToml(config) : `${JSON.stringify(config, undefined, 2)}\n`,
    notes: [
      ...values.notes,
      ...(name === wanted
        ? []
        : [`${host.name} refuses the name "${wanted}", so it is "${name}" here.`]),
      ...dropped.filter((one) => host.dropsFromEnv?.test(one)).map((one) => droppedNote(host, one)),
      ...others.notes,
    ],
  };
}

function processEntry(
  { command, args, cwd, env }: ProcessReach,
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
    ? `${name} does not speak HTTP+SSE. Serve Streamable HTTP, and connect to that.`
    : `${name} takes no URL in its config file. Add the address in its settings, as a connector.`;
}

function nameFor({ refusedInName }: Host, wanted: string): string {
  if (!refusedInName || wanted.search(refusedInName) < 0) return wanted;
  return wanted.replace(refusedInName, '-').replace(/^-+|-+$/g, '') || 'server';
}

/** The timeouts, and what else the entry that the server came from had. */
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
      `"timeout" is copied as it was written. ${host.name} reads it as ${host.timeout?.[1] === 1 ? 'milliseconds' : 'seconds'}.`,
    timeoutMs &&
      !host.timeout &&
      `The timeout is left out, since ${host.name} is not known to have one.`,
    left.length > 0 &&
      `These settings are left out, since ${host.name} may not know them: ${left.join(', ')}.`,
    Object.keys(host.adds?.settings ?? {}).some((key) => !(key in kept)) && host.adds?.reason,
  ];
  return { written, notes: notes.flatMap((note) => note || []) };
}
