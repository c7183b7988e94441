import { english } from '@/lib/i18n/text';
import { at, stringAt, type Json } from '@/lib/json/value';
import type { ModelTool } from '@/lib/model/api';
import { namesForModel } from '@/lib/model/tool-names';
import type { ToolAddress } from './state';

/** What one server gives a model. */
export interface ServerOffer {
  connection: string;
  name: string;
  instructions: string | undefined;
  /** The definitions, as the server listed them. */
  tools: Json[];
}

export interface OfferedTool extends ModelTool {
  address: ToolAddress;
  /** Set if a host's profile has rewritten `schema`. */
  serverSchema?: Json;
}

export function withoutTools(offer: ServerOffer, names: readonly string[]): ServerOffer {
  const leftOut = new Set<string | undefined>(names);
  return { ...offer, tools: offer.tools.filter((tool) => !leftOut.has(stringAt(tool, 'name'))) };
}

/** The tools of all servers, under the names by which the model knows them. */
export function offeredTools(servers: readonly ServerOffer[]): OfferedTool[] {
  const tools = servers.flatMap(({ connection, name: server, tools: definitions }) =>
    definitions.flatMap((definition) => {
      const name = stringAt(definition, 'name');
      return name === undefined ? [] : { definition, address: { name, server, connection } };
    }),
  );
  const names = namesForModel(tools.map(({ address }) => address));
  return tools.map(({ definition, address }, index) => ({
    name: names[index] ?? address.name,
    description: stringAt(definition, 'description'),
    schema: at(definition, 'inputSchema'),
    address,
  }));
}

/** The user's system prompt, followed by each server's instructions. */
export function systemPrompt(own: string, servers: readonly ServerOffer[]): string {
  const instructions = servers.flatMap(({ name, instructions: text }) =>
    text?.trim() ? english`Instructions of the server ${JSON.stringify(name)}:\n${text}` : [],
  );
  return [own.trim(), ...instructions].filter(Boolean).join('\n\n');
}
