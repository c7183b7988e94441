import { stringifyJson } from '@/lib/json/text';
import {
  arrayAt,
  at,
  numberAt,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import type { Reply, ReplyReader, ToolUse } from '../api';

const FINISHES = new Map<string, Reply['finish']>([
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['refusal', 'filtered'],
  ['schema_enforcement_failed', 'error'],
]);

/** The keys of a block whose text arrives in pieces. */
const STREAMED_KEYS = ['text', 'thinking'];

interface OpenBlock {
  block: JsonObject;
  call: ToolUse | undefined;
  /** Whether `call.arguments` is still the `input` with which the block began. */
  hasInitialInput: boolean;
}

export class MessagesReader implements ReplyReader {
  private readonly blocks: JsonObject[] = [];
  readonly reply: Reply = { text: '', reasoning: '', calls: [], native: this.blocks };
  private readonly open = new Map<number | undefined, OpenBlock>();
  private usage: JsonObject = {};

  constructor(private readonly idPrefix: string) {}

  readEvent(data: Json): void {
    const index = numberAt(data, 'index');
    switch (at(data, 'type')) {
      case 'message_start':
        this.readUsage(objectAt(data, 'message', 'usage'));
        break;
      case 'content_block_start':
        this.open.set(index, this.addBlock(objectAt(data, 'content_block') ?? {}));
        break;
      case 'content_block_delta':
        this.readDelta(this.open.get(index), at(data, 'delta'));
        break;
      case 'message_delta':
        this.readFinish(stringAt(data, 'delta', 'stop_reason'));
        this.readUsage(objectAt(data, 'usage'));
        break;
      case 'message_stop':
        this.reply.finish ??= 'done';
        break;
      default:
        this.reply.error = at(data, 'error') ?? this.reply.error;
    }
  }

  readBody(body: Json): void {
    const blocks = arrayAt(body, 'content');
    for (const block of blocks ?? []) this.addBlock(objectAt(block) ?? {});
    if (blocks) this.reply.finish = 'done';
    this.readFinish(stringAt(body, 'stop_reason'));
    this.readUsage(objectAt(body, 'usage'));
    this.reply.error = at(body, 'error') ?? undefined;
  }

  private addBlock(given: JsonObject): OpenBlock {
    const { reply } = this;
    const block = { ...given };
    this.blocks.push(block);
    this.addTexts(block);
    if (block.type !== 'tool_use') return { block, call: undefined, hasInitialInput: false };
    const call = {
      id: stringAt(block, 'id') || `${this.idPrefix}${reply.calls.length}`,
      name: stringAt(block, 'name') ?? '',
      arguments: stringifyJson(block.input ?? {}),
    };
    reply.calls.push(call);
    return { block, call, hasInitialInput: true };
  }

  private readDelta(open: OpenBlock | undefined, delta: Json | undefined): void {
    if (!open) return;
    const { block, call } = open;
    this.addTexts(delta);
    for (const key of STREAMED_KEYS) {
      const piece = stringAt(delta, key);
      if (piece !== undefined) block[key] = (stringAt(block, key) ?? '') + piece;
    }
    const signature = stringAt(delta, 'signature');
    if (signature) block.signature = signature;
    const json = stringAt(delta, 'partial_json');
    if (!call || !json) return;
    call.arguments = open.hasInitialInput ? json : call.arguments + json;
    open.hasInitialInput = false;
  }

  private addTexts(source: Json | undefined): void {
    this.reply.text += stringAt(source, 'text') ?? '';
    this.reply.reasoning += stringAt(source, 'thinking') ?? '';
  }

  private readFinish(reason: string | undefined): void {
    const { reply } = this;
    if (reason) [reply.finish, reply.providerFinish] = [FINISHES.get(reason) ?? 'done', reason];
  }

  /** A later event gives only the totals that have changed. */
  private readUsage(totals: JsonObject | undefined): void {
    if (!totals) return;
    const known = Object.entries(totals).filter(([, value]) => value !== null);
    const usage = (this.usage = { ...this.usage, ...Object.fromEntries(known) });
    const uncached = numberAt(usage, 'input_tokens');
    const cached = numberAt(usage, 'cache_read_input_tokens');
    const written = numberAt(usage, 'cache_creation_input_tokens') ?? 0;
    const input = uncached === undefined ? undefined : uncached + written + (cached ?? 0);
    const reasoning = numberAt(usage, 'output_tokens_details', 'thinking_tokens');
    this.reply.usage = { input, output: numberAt(usage, 'output_tokens'), cached, reasoning };
  }
}
