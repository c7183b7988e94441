import type { ProtocolChoice } from './versions';

/** What the client can offer a server. Each can be switched off, to act as a plainer host. */
export const FEATURES = [
  'elicitation.form',
  'elicitation.url',
  'sampling',
  'sampling.tools',
  'roots',
  'tasks',
] as const;

export type Feature = (typeof FEATURES)[number];

type Declaration = Record<string, Record<string, Record<string, never> | boolean>>;

/** The capabilities to declare, in the words of the version that is being offered. */
export function clientCapabilities(
  without: readonly Feature[],
  protocol: ProtocolChoice,
): Declaration {
  const has = (feature: Feature): boolean => !without.includes(feature);
  const isBefore = (version: string): boolean => /^\d/.test(protocol) && protocol < version;
  const mayBeModern = protocol !== 'legacy' && !isBefore('2026');
  const hasParts = !isBefore('2025-11-25');

  const declared: Declaration = {};
  const modes = (['form', 'url'] as const).filter((mode) => has(`elicitation.${mode}`));
  if (hasParts && modes.length > 0)
    declared.elicitation = Object.fromEntries(modes.map((mode) => [mode, {}]));
  else if (has('elicitation.form') && !isBefore('2025-06-18')) declared.elicitation = {};
  if (has('sampling')) declared.sampling = hasParts && has('sampling.tools') ? { tools: {} } : {};
  if (has('roots')) declared.roots = { listChanged: true };
  if (has('tasks') && mayBeModern) declared.extensions = { 'io.modelcontextprotocol/tasks': {} };
  return declared;
}
