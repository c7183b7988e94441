import { acceptedEntryName, wantedEntryName } from '@/lib/config/entry-name';
import { hostNamed } from '@/lib/config/hosts';
import { instructionsAs, offerAs } from '@/lib/host-profiles/offer';
import type { HostProfile } from '@/lib/host-profiles/profile';
import { at } from '@/lib/json/value';
import type { ModelMessage } from '@/lib/model/api';
import type { ServerSpec } from '@/lib/target/spec';
import { offeredTools, systemPrompt, type OfferedTool, type ServerOffer } from './tool-offer';

/** A host prefixes tools with the name in its config. This is the one that Copy as config writes. */
export function nameInHost(
  host: HostProfile,
  spec: ServerSpec,
  serverName: string | undefined,
): string {
  const [config, wanted] = [hostNamed(host.name), wantedEntryName(spec, serverName)];
  return config ? acceptedEntryName(config, wanted) : wanted;
}

/** The tools and the system prompt of a request, as the host would write them if there is one. */
export function requestOffer(
  host: HostProfile | undefined,
  ownPrompt: string,
  servers: readonly ServerOffer[],
): { tools: OfferedTool[]; system: string } {
  if (!host) return { tools: offeredTools(servers), system: systemPrompt(ownPrompt, servers) };
  const configured = withDistinctNames(servers);
  const tools = offerAs(host, configured).tools.map(({ server, name, definition, declared }) => ({
    ...declared,
    address: { name, server: server.name, connection: server.connection },
    serverSchema: at(definition, 'inputSchema'),
  }));
  const system = [ownPrompt.trim(), instructionsAs(host, configured)].filter(Boolean).join('\n\n');
  return { tools, system };
}

/** A host may give a tool a name that we would not, such as one with a dot. Its calls keep that name. */
export function withOfferedNames(
  messages: ModelMessage[],
  tools: readonly OfferedTool[],
): ModelMessage[] {
  const names = new Set(tools.map(({ name }) => name));
  return messages.map((message) => {
    if (message.role !== 'assistant') return message;
    const calls = message.reply.calls.map((call) => ({ ...call, isOffered: names.has(call.name) }));
    return { ...message, reply: { ...message.reply, calls } };
  });
}

/** No config has two entries of one name. */
function withDistinctNames(servers: readonly ServerOffer[]): ServerOffer[] {
  const taken = new Set<string>();
  return servers.map((server) => {
    let { name } = server;
    for (let number = 2; taken.has(name); number++) name = `${server.name}-${number}`;
    taken.add(name);
    return { ...server, name };
  });
}
