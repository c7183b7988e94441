import type { ApiKind, ModelApi } from './api';
import { chatCompletions } from './chat-completions';
import { messages } from './messages';
import { responses } from './responses';

export const APIS: Record<ApiKind, ModelApi> = {
  'chat-completions': chatCompletions,
  messages,
  responses,
};

/** Undefined for a name from a later release's trace. */
export function apiNamed(name: string | undefined): ModelApi | undefined {
  return Object.entries(APIS).find(([kind]) => kind === name)?.[1];
}
