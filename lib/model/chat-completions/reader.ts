import { stringifyJson, tryParseJson } from '@/lib/json/text';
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
  ['content_filter', 'filtered'],
  ['sensitive', 'filtered'],
  ['error', 'error'],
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
  private readonly details: JsonObject[] = [];

  constructor(private readonly idPrefix: string) {}

  readEvent(data: Json): void {
    const { reply } = this;
    const choice = at(data, 'choices', 0);
    reply.error = at(data, 'error') ?? at(choice, 'error') ?? reply.error;
    this.readDelta(at(choice, 'delta') ?? at(choice, 'message'));
    const finish = stringAt(choice, 'finish_reason');
    if (finish) [reply.finish, reply.providerFinish] = [FINISHES.get(finish) ?? 'done', finish];
    // Totals can repeat, so the latest replace the earlier ones.
    const usage = objectAt(data, 'usage') ?? objectAt(choice, 'usage');
    if (!usage) return;
    reply.usage = {
      input: numberAt(usage, 'prompt_tokens'),
      output: numberAt(usage, 'completion_tokens'),
      cached: numberAt(usage, 'prompt_tokens_details', 'cached_tokens'),
      reasoning: numberAt(usage, 'completion_tokens_details', 'reasoning_tokens'),
    };
  }

  readBody(body: Json): void {
    this.readEvent(body);
    if (objectAt(body, 'choices', 0, 'message')) this.reply.finish ??= 'done';
  }

  private readDelta(delta: Json | undefined): void {
    const { reply, native } = this;
    reply.text += stringAt(delta, 'content') ?? stringAt(delta, 'refusal') ?? '';
    const reasoning = stringAt(delta, 'reasoning_content');
    reply.reasoning += reasoning ?? stringAt(delta, 'reasoning') ?? '';
    // DeepSeek wants this key back even if it is empty.
    if (reasoning !== undefined) native.reasoning_content = reply.reasoning;
    for (const detail of arrayAt(delta, 'reasoning_details') ?? [])
      if (isObject(detail)) this.readDetail(detail);
    for (const piece of arrayAt(delta, 'tool_calls') ?? []) this.readCall(piece);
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

  private readCall(piece: Json): void {
    const call = this.callOf(piece);
    call.name ||= stringAt(piece, 'function', 'name') ?? '';
    const written = at(piece, 'function', 'arguments') ?? '';
    call.arguments += typeof written === 'string' ? written : stringifyJson(written);
    const extra = at(piece, 'extra_content');
    if (extra) call.native = { extra_content: extra };
  }

  /** Providers leave out the index, repeat it for every call, or leave out the id. */
  private callOf(piece: Json): ToolUse {
    const { calls } = this.reply;
    const [index, id] = [numberAt(piece, 'index'), stringAt(piece, 'id')];
    const latest = index === undefined ? calls.at(-1) : this.callsByIndex.get(index);
    if (latest && !this.beginsCallAfter(latest, piece)) return latest;
    const isUsable = id && !calls.some((call) => call.id === id);
    const call = { id: isUsable ? id : `${this.idPrefix}${calls.length}`, name: '', arguments: '' };
    calls.push(call);
    this.providerIds.set(call, id);
    if (index !== undefined) this.callsByIndex.set(index, call);
    return call;
  }

  private beginsCallAfter(latest: ToolUse, piece: Json): boolean {
    const [id, latestId] = [stringAt(piece, 'id'), this.providerIds.get(latest)];
    if (id && latestId && id !== latestId) return true;
    // Some providers repeat the name in every piece, so a name alone does not begin a call.
    const name = stringAt(piece, 'function', 'name');
    if (!name || !latest.name) return false;
    const opensObject = stringAt(piece, 'function', 'arguments')?.trimStart().startsWith('{');
    const isLatestWhole = (): boolean => isObject(tryParseJson(latest.arguments));
    return name !== latest.name || (opensObject === true && isLatestWhole());
  }
}
