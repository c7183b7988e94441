import * as z from 'zod';
import { english } from '@/lib/i18n/text';
import { API_KINDS, TOOL_STYLES } from './api';
import { providerAt } from './providers';

/** A model, and how to talk to it. It holds no key, so the page may have it. */
export const modelChoiceSchema = z.object({
  baseUrl: z.url({ protocol: /^https?$/ }),
  api: z.enum(API_KINDS),
  name: z.string().min(1),
  toolStyle: z.enum(TOOL_STYLES),
  /** The id of the host profile by which the model gets tools and results. It is not saved. */
  imitates: z.string().optional(),
});

export type ModelChoice = z.infer<typeof modelChoiceSchema>;

/** `deepseek/deepseek-chat` for a known provider, and else the model's name. `as cline` may follow. */
export function modelLabel({
  baseUrl,
  name,
  imitates,
}: Pick<ModelChoice, 'baseUrl' | 'name' | 'imitates'>): string {
  const provider = providerAt(baseUrl);
  const label = provider ? `${provider.id}/${name}` : name;
  return imitates ? english`${label} as ${imitates}` : label;
}

/** Adds a path to a base URL, and keeps its query. */
export function endpointOf(baseUrl: string, path: string): URL {
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/+$/, '') + path;
  return url;
}

/** Equal for two choices only if all their settings are. */
export function modelId({ baseUrl, api, name, toolStyle, imitates }: ModelChoice): string {
  return JSON.stringify([baseUrl, api, name, toolStyle, ...(imitates ? [imitates] : [])]);
}
