import { msg } from '@/lib/i18n/text';
import { at, isObject, stringAt, type Json } from '@/lib/json/value';
import type { ModelTool } from '@/lib/model/api';
import { isVisibleTo } from '@/lib/protocol/apps';
import { quoted } from '@/lib/text/plain';
import type { ConfiguredServer, HostProfile } from './profile';

interface ListingServer extends ConfiguredServer {
  tools: readonly Json[];
}

/** One of a server's tools, and what a host makes of it. */
export interface HostedTool<Server> {
  server: Server;
  /** The server's name for the tool. */
  name: string;
  definition: Json;
  declared: ModelTool;
}

export interface HostOffer<Server> {
  /** In the order in which the model gets them. */
  tools: HostedTool<Server>[];
  /** The tools that the model never gets, each with a sentence that says why. */
  lost: (HostedTool<Server> & { why: string })[];
}

export function offerAs<Server extends ListingServer>(
  host: HostProfile,
  servers: readonly Server[],
): HostOffer<Server> {
  const all = servers.flatMap((server) => toolsOf(host, server));
  const keyOf = ({ declared }: HostedTool<Server>): string =>
    `${declared.namespace?.name ?? ''} ${declared.name}`;
  const winners = new Map(all.map((tool) => [keyOf(tool), tool]));
  const lost = all.flatMap((tool) => {
    const winner = winners.get(keyOf(tool)) ?? tool;
    if (winner.server === tool.server && winner.name === tool.name) return [];
    const why = msg`${host.name} gives both ${quoted(tool.name)} and ${quoted(winner.name)} the name ${quoted(tool.declared.name)}, so its model never gets ${quoted(tool.name)}. Give each a short name that uses only A-Z, a-z, 0-9, _ and -.`;
    return { ...tool, why };
  });
  const { compareNames = () => 0 } = host;
  const tools = [...winners.values()].sort((a, b) => compareNames(keyOf(a), keyOf(b)));
  return { tools, lost };
}

/** What the host adds to the system prompt. */
export function instructionsAs(host: HostProfile, servers: readonly ConfiguredServer[]): string {
  const instructing = servers.flatMap(({ name, instructions }) =>
    instructions?.trim() ? { name, instructions } : [],
  );
  return instructing.length > 0 ? (host.instructionsFor?.(instructing) ?? '') : '';
}

function toolsOf<Server extends ListingServer>(
  host: HostProfile,
  server: Server,
): HostedTool<Server>[] {
  const named = server.tools.flatMap((definition) => {
    const name = stringAt(definition, 'name');
    const isOffered =
      name !== undefined && (host.offersAppTools || isVisibleTo('model', definition));
    return isOffered ? { name, definition, usual: host.nameFor(server.name, name) } : [];
  });
  const counts = new Map<string, number>();
  for (const { usual } of named) counts.set(usual, (counts.get(usual) ?? 0) + 1);
  const namespace = host.namespaceFor?.(server);
  return named.map(({ name, definition, usual }) => {
    const distinct = counts.get(usual) === 1 ? usual : host.distinctNameFor?.(server.name, name);
    const description = stringAt(definition, 'description') ?? '';
    const schema = at(definition, 'inputSchema');
    const declared = {
      name: distinct ?? usual,
      description: host.descriptionFor?.(server.name, name, description) ?? description,
      schema: isObject(schema) ? host.schemaFor(schema) : schema,
      namespace,
    };
    return { server, name, definition, declared };
  });
}
