import type { JsonObject } from '@/lib/json/value';
import { APPS_EXTENSION, VIEW_MIME_TYPE } from './apps';
import { isModern } from './versions';

/** What the client can offer a server. Each can be switched off, to imitate a simpler host. */
export const FEATURES = [
  'elicitation.form',
  'elicitation.url',
  'sampling',
  'sampling.tools',
  'roots',
  'tasks',
  'apps',
] as const;

export type Feature = (typeof FEATURES)[number];

/** The capabilities to declare, in the format of a protocol version or a `ProtocolChoice`. */
export function clientCapabilities(without: readonly Feature[], protocol: string): JsonObject {
  const has = (feature: Feature): boolean => !without.includes(feature);
  const isBefore = (version: string): boolean => /^\d/.test(protocol) && protocol < version;
  const mayBeModern = protocol !== 'legacy' && !isBefore('2026');
  const hasSubcapabilities = !isBefore('2025-11-25');

  const declared: JsonObject = {};
  const modes = (['form', 'url'] as const).filter((mode) => has(`elicitation.${mode}`));
  if (hasSubcapabilities && modes.length > 0)
    declared.elicitation = Object.fromEntries(modes.map((mode) => [mode, {}]));
  else if (has('elicitation.form') && !isBefore('2025-06-18')) declared.elicitation = {};
  if (has('sampling'))
    declared.sampling = hasSubcapabilities && has('sampling.tools') ? { tools: {} } : {};
  if (has('roots')) declared.roots = { listChanged: true };
  const extensions = {
    ...(has('tasks') && mayBeModern && { 'io.modelcontextprotocol/tasks': {} }),
    ...(has('apps') && hasSubcapabilities && { [APPS_EXTENSION]: { mimeTypes: [VIEW_MIME_TYPE] } }),
  };
  if (Object.keys(extensions).length > 0) declared.extensions = extensions;
  if (has('tasks') && hasSubcapabilities && protocol !== 'modern' && !isModern(protocol)) {
    const requests = {
      ...(has('sampling') && { sampling: { createMessage: {} } }),
      ...(modes.length > 0 && { elicitation: { create: {} } }),
    };
    declared.tasks = { list: {}, cancel: {}, requests };
  }
  return declared;
}
