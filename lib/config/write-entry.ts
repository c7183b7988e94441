import { stringify as stringifyToml } from 'smol-toml';
import type { Reach, Value } from '@/lib/copy/snippet';
import type { Host } from './hosts';

export interface WrittenEntry {
  /** A whole config with this one server. Undefined if the host's file cannot hold it. */
  text: string | undefined;
  /** What the user has still to do or know. */
  notes: string[];
}

/** A server in a host's own words. A credential becomes a variable, or else a placeholder. */
export function writeEntry(host: Host, name: string, reach: Reach): WrittenEntry {
  const left = new Set<string>();
  const written = (value: Value): string => {
    if (typeof value === 'string') return value;
    left.add(value.variable);
    return host.variable ? host.variable.replace('NAME', value.variable) : `<${value.variable}>`;
  };
  const record = (pairs: [string, Value][]): Record<string, string> | undefined =>
    pairs.length > 0
      ? Object.fromEntries(pairs.map(([key, value]) => [key, written(value)]))
      : undefined;
  const isToml = host.rootKey === 'mcp_servers';

  if (reach.transport !== 'stdio' && host.urlKeys === null)
    return {
      text: undefined,
      notes: [
        `${host.name} takes no URL in its config file. Add the address in its settings, as a connector.`,
      ],
    };
  const located =
    reach.transport === 'stdio'
      ? {
          command: reach.command,
          args: reach.args.map(written),
          cwd: (host.takesCwd && reach.cwd) || undefined,
          env: record(reach.env),
        }
      : {
          [host.urlKeys?.[reach.transport] ?? 'url']: written(reach.url),
          [isToml ? 'http_headers' : 'headers']: record(reach.headers),
        };
  const config = {
    [host.rootKey ?? 'mcpServers']: { [name]: { type: host.types?.[reach.transport], ...located } },
  };

  const names = [...left].join(', ');
  const credentials = host.variable
    ? `Set in the host's environment: ${names}.`
    : `Replace the placeholders: ${names}.`;
  const notes = [
    left.size > 0 && `Credentials are left out. ${credentials}`,
    reach.transport === 'stdio' &&
      reach.cwd &&
      !host.takesCwd &&
      `${host.name} picks the folder to start in. Here it was ${reach.cwd}.`,
  ];
  return {
    text: isToml ? stringifyToml(config) : `${JSON.stringify(config, undefined, 2)}\n`,
    notes: notes.flatMap((note) => note || []),
  };
}
