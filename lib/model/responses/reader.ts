import { arrayAt, at, numberAt, objectAt, stringAt, type Json } from '@/lib/json/value';
import type { Reply, ReplyReader, ToolUse } from '../api';
import { callOfItem } from './calls';

/** One item of the output. Its deltas are provisional: the finished item replaces them. */
interface Item {
  finished?: Json;
  text: string;
  reasoning: string;
  call?: ToolUse;
}

export class ResponsesReader implements ReplyReader {
  /** By their index in the output. */
  private readonly items = new Map<number, Item>();
  private readonly ending: Pick<Reply, 'id' | 'finish' | 'providerFinish' | 'usage' | 'error'> = {};
  private latestIndex = 0;

  constructor(private readonly idPrefix: string) {}

  get reply(): Reply {
    const items = [...this.items.values()];
    const finished = items.flatMap((item) => item.finished ?? []);
    return {
      text: items.map(({ text }) => text).join(''),
      reasoning: items.map(({ reasoning }) => reasoning).join(''),
      calls: items.flatMap(({ call }) => call ?? []),
      native: finished.length === items.length ? finished : undefined,
      ...this.ending,
    };
  }

  readEvent(data: Json): void {
    const delta = stringAt(data, 'delta') ?? '';
    switch (at(data, 'type')) {
      case 'response.output_item.added':
        this.latestIndex = this.items.size;
        this.readItem(this.itemOf(data), at(data, 'item') ?? null);
        break;
      case 'response.output_item.done':
        this.finishItem(this.itemOf(data), at(data, 'item') ?? null);
        break;
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        this.itemOf(data).text += delta;
        break;
      case 'response.reasoning_text.delta':
      case 'response.reasoning_summary_text.delta':
        this.itemOf(data).reasoning += delta;
        break;
      case 'response.function_call_arguments.delta':
        this.addArguments(this.itemOf(data), delta);
        break;
      case 'response.function_call_arguments.done':
        this.replaceArguments(this.itemOf(data), stringAt(data, 'arguments'));
        break;
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
        this.readBody({
          status: stringAt(data, 'type')?.replace('response.', '') ?? null,
          ...objectAt(data, 'response'),
        });
        break;
      case 'error':
        this.ending.error = at(data, 'error') ?? data;
        break;
      default:
        this.ending.error = at(data, 'error') ?? this.ending.error;
    }
  }

  readBody(body: Json): void {
    const { ending } = this;
    for (const [index, given] of (arrayAt(body, 'output') ?? []).entries()) {
      const item = this.itemAt(index);
      if (item.finished === undefined) this.finishItem(item, given);
    }
    const status = stringAt(body, 'status');
    ending.id = stringAt(body, 'id');
    ending.providerFinish = stringAt(body, 'incomplete_details', 'reason') ?? status;
    ending.error = at(body, 'error') ?? ending.error;
    if (status === 'incomplete')
      ending.finish = ending.providerFinish === 'content_filter' ? 'filtered' : 'length';
    else if (status === 'failed' || status === 'cancelled') ending.finish = 'error';
    else if (status === 'completed' || (!status && arrayAt(body, 'output'))) ending.finish = 'done';
    const usage = objectAt(body, 'usage');
    if (!usage) return;
    ending.usage = {
      input: numberAt(usage, 'input_tokens'),
      output: numberAt(usage, 'output_tokens'),
      cached: numberAt(usage, 'input_tokens_details', 'cached_tokens'),
      reasoning: numberAt(usage, 'output_tokens_details', 'reasoning_tokens'),
    };
  }

  /** Some compatible servers give no index. Their events are about the item that was added last. */
  private itemOf(event: Json): Item {
    return this.itemAt(numberAt(event, 'output_index') ?? this.latestIndex);
  }

  private itemAt(index: number): Item {
    const item = this.items.get(index) ?? { text: '', reasoning: '' };
    this.items.set(index, item);
    return item;
  }

  private addArguments({ call }: Item, delta: string): void {
    if (call) call.arguments += delta;
  }

  private replaceArguments({ call }: Item, whole: string | undefined): void {
    if (call && whole) call.arguments = whole;
  }

  private finishItem(item: Item, given: Json): void {
    item.finished = given;
    this.readItem(item, given);
  }

  private readItem(item: Item, given: Json): void {
    const textIn = (key: string, separator = ''): string =>
      (arrayAt(given, key) ?? [])
        .map((part) => stringAt(part, 'text') ?? stringAt(part, 'refusal') ?? '')
        .join(separator);
    const type = at(given, 'type');
    if (type === 'message') item.text = textIn('content') || item.text;
    if (type === 'reasoning')
      item.reasoning = textIn('content') || textIn('summary', '\n\n') || item.reasoning;
    const call = callOfItem(given);
    if (!call) return;
    item.call = {
      ...item.call,
      ...call,
      id: call.id || (item.call?.id ?? `${this.idPrefix}${this.items.size}`),
      name: call.name || (item.call?.name ?? ''),
      arguments: call.arguments || (item.call?.arguments ?? ''),
    };
  }
}
