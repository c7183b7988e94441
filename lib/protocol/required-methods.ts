import { at, type Json, type JsonPath } from '@/lib/json/value';

const REQUIRED_BY = new Map<string, [capability: JsonPath, era?: 'legacy']>([
  ['tools/call', [['tools']]],
  ['prompts/get', [['prompts']]],
  ['resources/read', [['resources']]],
  ['completion/complete', [['completions']]],
  ['resources/subscribe', [['resources', 'subscribe'], 'legacy']],
  ['logging/setLevel', [['logging'], 'legacy']],
]);

/** The declared capability that requires the server to handle this method, if there is one. */
export function capabilityRequiring(
  method: string,
  declared: Json | undefined,
  isModern: boolean,
): string | undefined {
  const [capability, era] = REQUIRED_BY.get(method) ?? [];
  if (!capability || (era && isModern)) return undefined;
  return at(declared, ...capability) ? capability.join('.') : undefined;
}
