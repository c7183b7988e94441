import { asText } from '@/lib/json/as-text';
import { tryParseJson } from '@/lib/json/text';
import {
  arrayAt,
  at,
  isObject,
  numberAt,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import type { Reply, ReplyReader, ToolUse } from '../api';

const FINISHES = new Map<string, Reply['finish']>([
  ['length', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['content_filter', 'filtered'],
  ['sensitive', 'filtered'],
  ['error', 'error'],
  ['abort', 'error'],
  ['function_call_filter', 'error'],
  ['network_error', 'error'],
  ['insufficient_system_resource', 'error'],
]);

/** The keys of a `reasoning_details` entry whose text arrives in pieces. */
const STREAMED_DETAILS = ['text', 'summary'];

export class ChatCompletionsReader implements ReplyReader {
  private readonly native: JsonObject = {};
  readonly reply: Reply = { text: '', reasoning: '', calls: [], native: this.native };
  private readonly callsByIndex = new Map<number, ToolUse>();
  /** The id that the provider gave each call, which may be missing or repeated. */
  private readonly providerIds = new Map<ToolUse, string | undefined>();
  private readonly latestByProviderId = new Map<string | undefined, ToolUse>();
  private readonly usedIds = new Set<string>();
  private readonly details: JsonObject[] = [];

  constructor(private readonly idPrefix: string) {}

  readEvent(data: Json): void {
    const { reply } = this;
    const choice = at(data, 'choices', 0);
    reply.error = at(data, 'error') ?? at(choice, 'error') ?? reply.error;
    const delta = objectAt(choice, 'delta');
    this.readDelta(delta ?? at(choice, 'message'), { isWhole: !delta });
    const finish = stringAt(choice, 'finish_reason');
    if (finish) [reply.finish, reply.providerFinish] = [finishOf(finish), finish];
    // Totals can repeat, so the latest replace the earlier ones.
    const usage = objectAt(data, 'usage') ?? objectAt(choice, 'usage');
    if (!usage) return;
    reply.usage = {
      input: numberAt(usage, 'prompt_tokens'),
      output: numberAt(usage, 'completion_tokens'),
      cached:
        numberAt(usage, 'prompt_tokens_details', 'cached_tokens') ??
        numberAt(usage, 'cached_tokens'),
      reasoning: numberAt(usage, 'completion_tokens_details', 'reasoning_tokens'),
    };
  }

  readBody(body: Json): void {
    this.readEvent(body);
    if (objectAt(body, 'choices', 0, 'message')) this.reply.finish ??= 'done';
  }

  private readDelta(delta: Json | undefined, { isWhole }: { isWhole: boolean }): void {
    const { reply, native } = this;
    reply.text += textIn(at(delta, 'content')) + (stringAt(delta, 'refusal') ?? '');
    const reasoning = stringAt(delta, 'reasoning_content');
    reply.reasoning += reasoning || (stringAt(delta, 'reasoning') ?? '');
    // DeepSeek wants this key back even if it is empty.
    if (reasoning !== undefined) native.reasoning_content = reply.reasoning;
    for (const detail of arrayAt(delta, 'reasoning_details') ?? [])
      if (isObject(detail)) this.readDetail(detail);
    for (const piece of arrayAt(delta, 'tool_calls') ?? [])
      this.readCall(piece, (isWhole ? undefined : this.continuedBy(piece)) ?? this.addCall(piece));
  }

  private readDetail(detail: JsonObject): void {
    const { details } = this;
    this.native.reasoning_details = details;
    const last = details.at(-1);
    const key = STREAMED_DETAILS.find((streamed) => stringAt(last, streamed) !== undefined);
    if (!last || !key || last.type !== detail.type || last.index !== detail.index) {
      details.push({ ...detail });
      return;
    }
    const text = (stringAt(last, key) ?? '') + (stringAt(detail, key) ?? '');
    for (const [name, value] of Object.entries(detail)) if (value) last[name] = value;
    last[key] = text;
  }

  private readCall(piece: Json, call: ToolUse): void {
    call.name ||= stringAt(piece, 'function', 'name') ?? '';
    call.arguments += argumentsIn(piece);
    const extra = at(piece, 'extra_content');
    if (extra) call.native = { extra_content: extra };
  }

  private addCall(piece: Json): ToolUse {
    const { calls } = this.reply;
    const [index, id] = [numberAt(piece, 'index'), stringAt(piece, 'id')];
    const isUsable = id && !this.usedIds.has(id);
    const call = { id: isUsable ? id : `${this.idPrefix}${calls.length}`, name: '', arguments: '' };
    calls.push(call);
    this.usedIds.add(call.id);
    this.providerIds.set(call, id);
    if (id) this.latestByProviderId.set(id, call);
    if (index !== undefined) this.callsByIndex.set(index, call);
    return call;
  }

  /** Providers leave out the index, repeat it for every call, or leave out the id. */
  private continuedBy(piece: Json): ToolUse | undefined {
    const { calls } = this.reply;
    const [index, id] = [numberAt(piece, 'index'), stringAt(piece, 'id')];
    const latest =
      index === undefined
        ? (this.latestByProviderId.get(id) ?? calls.at(-1))
        : this.callsByIndex.get(index);
    return latest && !this.beginsCallAfter(latest, piece) ? latest : undefined;
  }

  private beginsCallAfter(latest: ToolUse, piece: Json): boolean {
    const [id, latestId] = [stringAt(piece, 'id'), this.providerIds.get(latest)];
    if (id && latestId && id !== latestId) return true;
    // Some providers repeat the name in every piece, so a name alone does not begin a call.
    const name = stringAt(piece, 'function', 'name');
    if (!name || !latest.name) return false;
    if (name !== latest.name) return true;
    return (
      argumentsIn(piece).trimStart().startsWith('{') && isObject(tryParseJson(latest.arguments))
    );
  }
}

/** Gemini adds a detail after a colon, as in `content_filter: SAFETY`. */
function finishOf(reason: string): Reply['finish'] {
  return FINISHES.get(reason.replace(/:.*/s, '')) ?? 'done';
}

/** Some servers send a list of parts in the place of a string. */
function textIn(content: Json | undefined): string {
  if (typeof content === 'string') return content;
  return (arrayAt(content) ?? []).map((part) => stringAt(part, 'text') ?? '').join('');
}

/** Some servers send an object in the place of its text. */
function argumentsIn(piece: Json): string {
  return asText(at(piece, 'function', 'arguments') ?? '');
}
