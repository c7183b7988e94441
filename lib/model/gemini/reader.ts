import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, numberAt, objectAt, stringAt, type Json } from '@/lib/json/value';
import type { Reply, ReplyReader } from '../api';

const FILTERED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|LANGUAGE/;

/** Reads Gemini's own API, in which each event is a whole response that holds the next parts. */
export class GeminiReader implements ReplyReader {
  readonly reply: Reply = { text: '', reasoning: '', calls: [] };

  constructor(private readonly idPrefix: string) {}

  readEvent(event: Json): void {
    const { reply } = this;
    // The Code Assist API, which Gemini CLI uses with a Google account, wraps each response.
    const data = objectAt(event, 'response') ?? event;
    const candidate = at(data, 'candidates', 0);
    reply.error = at(event, 'error') ?? reply.error;
    for (const part of arrayAt(candidate, 'content', 'parts') ?? []) this.readPart(part);
    const finish = stringAt(candidate, 'finishReason');
    if (finish) [reply.finish, reply.providerFinish] = [finishOf(finish), finish];
    const blocked = stringAt(data, 'promptFeedback', 'blockReason');
    if (blocked) [reply.finish, reply.providerFinish] = ['filtered', blocked];
    this.readUsage(at(data, 'usageMetadata'));
  }

  readBody(body: Json): void {
    this.readEvent(body);
  }

  private readPart(part: Json): void {
    const { reply } = this;
    reply[at(part, 'thought') === true ? 'reasoning' : 'text'] += stringAt(part, 'text') ?? '';
    const call = objectAt(part, 'functionCall');
    if (!call) return;
    reply.calls.push({
      id: stringAt(call, 'id') || `${this.idPrefix}${reply.calls.length}`,
      name: stringAt(call, 'name') ?? '',
      arguments: stringifyJson(call.args ?? {}),
    });
  }

  private readUsage(usage: Json | undefined): void {
    const input = numberAt(usage, 'promptTokenCount');
    if (input === undefined) return;
    const reasoning = numberAt(usage, 'thoughtsTokenCount');
    this.reply.usage = {
      input,
      // Gemini counts thoughts apart from the output, and leaves out a count of zero.
      output: (numberAt(usage, 'candidatesTokenCount') ?? 0) + (reasoning ?? 0),
      cached: numberAt(usage, 'cachedContentTokenCount'),
      reasoning,
    };
  }
}

function finishOf(reason: string): Reply['finish'] {
  if (reason === 'STOP') return 'done';
  if (reason === 'MAX_TOKENS') return 'length';
  return FILTERED.test(reason) ? 'filtered' : 'error';
}
