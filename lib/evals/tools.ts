import type { ServerOffer } from '@/lib/chat/tool-offer';
import { InputError } from '@/lib/errors';
import { offerAs } from '@/lib/host-profiles/offer';
import type { HostProfile } from '@/lib/host-profiles/profile';
import { msg } from '@/lib/i18n/text';
import { at, isObject, objectAt, stringAt, type Json } from '@/lib/json/value';
import { describeSchema } from '@/lib/schema/describe';
import type { Field } from '@/lib/schema/field';
import { quoted } from '@/lib/text/plain';
import type { DescriptionOverride } from './report';

export interface JudgedTool {
  description: string | undefined;
  input: Field;
  /** Set if a host's profile has named the tool for the model. */
  nameInHost?: string;
  /** Set if the imitated host never gives the tool to its model. It says why. */
  whyLost?: string;
}

/** By the server's name for each tool. */
export type JudgedTools = ReadonlyMap<string, JudgedTool>;

export function judgedTools(definitions: readonly Json[]): JudgedTools {
  const tools = new Map<string, JudgedTool>();
  for (const definition of definitions) {
    const name = stringAt(definition, 'name');
    const input = describeSchema(at(definition, 'inputSchema') ?? true);
    if (name !== undefined)
      tools.set(name, { description: stringAt(definition, 'description'), input });
  }
  return tools;
}

/** The same tools, each with what the host makes of it. */
export function judgedToolsAs(host: HostProfile, offer: ServerOffer): JudgedTools {
  const tools = new Map(judgedTools(offer.tools));
  const { tools: offered, lost } = offerAs(host, [offer]);
  const amend = (name: string, more: Partial<JudgedTool>): void => {
    const tool = tools.get(name);
    if (tool) tools.set(name, { ...tool, ...more });
  };
  for (const { name, declared } of offered) amend(name, { nameInHost: declared.name });
  for (const { name, why } of lost) amend(name, { whyLost: why });
  return tools;
}

/** Throws for an override that has no place, since its runs would be taken for a trial of it. */
export function withDescriptions(
  offer: ServerOffer,
  overrides: readonly DescriptionOverride[],
): ServerOffer {
  const tools = [...offer.tools];
  for (const { tool, argument, description } of overrides) {
    const index = tools.findIndex((definition) => stringAt(definition, 'name') === tool);
    const path = argument === undefined ? [] : ['inputSchema', 'properties', argument];
    const definition = tools[index];
    if (definition === undefined || !objectAt(definition, ...path)) {
      const missing =
        argument === undefined
          ? msg`The server has no tool ${quoted(tool)}.`
          : msg`The server has no tool ${quoted(tool)} with an argument ${quoted(argument)}.`;
      throw new InputError(`${missing} ${msg`Remove the description that you tuned for it.`}`);
    }
    tools[index] = withText(definition, [...path, 'description'], description);
  }
  return { ...offer, tools };
}

function withText(value: Json | undefined, [key, ...rest]: string[], text: string): Json {
  if (key === undefined) return text;
  return { ...(isObject(value) && value), [key]: withText(at(value, key), rest, text) };
}
