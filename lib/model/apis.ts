import type { ApiKind, ModelApi, ReplyReader } from './api';
import { chatCompletions } from './chat-completions';
import { GeminiReader } from './gemini/reader';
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

/** Undefined for an API that this release cannot read. */
export function replyReaderFor(api: string | undefined, idPrefix: string): ReplyReader | undefined {
  return api === 'gemini' ? new GeminiReader(idPrefix) : apiNamed(api)?.createReader(idPrefix);
}
