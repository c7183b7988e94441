import type { HostProfile } from '@/lib/host-profiles/profile';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, withKey } from '@/lib/json/value';
import type { ToolUse } from '@/lib/model/api';
import { argumentsOf } from '@/lib/model/writing';
import type { TimeLimited } from '@/lib/problems/tool-results';
import { quoted } from '@/lib/text/plain';
import { mistakesIn } from './mistakes';
import type { Mistake } from './state';
import type { OfferedTool } from './tool-offer';

/**
 * Checks a call against the server's schema and not the host's, since a constraint that the host
 * dropped still holds. An argument that the host added is a mistake only if the server refuses it.
 */
export function mistakesUnder(
  host: HostProfile,
  call: ToolUse,
  tools: readonly OfferedTool[],
  timeLimited: TimeLimited,
): Mistake[] {
  const asListed = tools.map((tool) => ({ ...tool, schema: tool.serverSchema }));
  const schema = asListed.find(({ name }) => name === call.name)?.schema;
  const args = argumentsOf(call);
  const added = (host.addedArguments ?? []).filter(
    (key) => at(args, key) !== undefined && at(schema, 'properties', key) === undefined,
  );
  if (!args || added.length === 0) return mistakesIn(call, asListed, timeLimited);
  const own = added.reduce((rest, key) => withKey(rest, key, undefined), args);
  const refused = at(schema, 'additionalProperties') === false ? added : [];
  return [
    ...mistakesIn({ ...call, arguments: stringifyJson(own) }, asListed, timeLimited),
    ...refused.map((key) => ({
      kind: 'schema-mismatch',
      message: msg`${host.name} adds the argument ${quoted(key)} and sends it to the server, whose schema allows no other arguments.`,
    })),
  ];
}
