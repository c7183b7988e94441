import { exchangeIn } from '@/lib/chat/exchange-in';
import { withUnwrappedCalls } from '@/lib/host-chat/described';
import { readRequest } from '@/lib/host-chat/read-request';
import type { CallStyle, HostRequest, HostTool } from '@/lib/host-chat/request';
import { jsonEqual } from '@/lib/json/value';
import type { ToolOutput, ToolUse } from '@/lib/model/api';
import { argumentsOf, imagesOf } from '@/lib/model/writing';
import { RecentMap } from '@/lib/recent-map';
import type { EventOf } from '@/lib/trace/events';
import type { GivenResult } from './changes/results';
import { hostNamedIn } from './host-names';
import type { Asked } from './link-calls';
import type { IndexedTrace } from './server-record';
import { withPlainSpaces, type OfferedTool } from './tools';
import { wordingOf } from './wording';

const REMEMBERED_OFFERS = 16;
/** A result is looked for among the calls of this many of the latest turns. */
const OPEN_TURNS = 200;
const SEARCH_TOOL = /tool_?search|search_?tools?/i;

/** The tools of a request. Requests that have the same tools share one. */
export interface Offer {
  tools: OfferedTool[];
  /** The model can search for further tools, so one that is absent may still be within its reach. */
  canSearch: boolean;
}

/** One request of the host's, with the calls in its reply. */
export interface ModelTurn {
  seq: number;
  row: number;
  time: number;
  host: string | undefined;
  /** Whether the model had not replied before in this conversation. */
  isOpening: boolean;
  offer: Offer;
  callStyle: CallStyle;
  calls: AskedCall[];
}

export interface AskedCall extends Asked, Pick<ToolUse, 'name' | 'namespace'> {
  turn: ModelTurn;
  /** The result as the first request that had it gave it, and that request's row. */
  given?: GivenResult & { row: number };
}

/** What a model tap's trace says of tools: those offered, those called, and the results given. */
export class ModelRecord {
  readonly turns: ModelTurn[] = [];
  private nextRow = 0;
  private readonly replying = new Set<ModelTurn>();
  private readonly offers = new RecentMap<string, Offer>(REMEMBERED_OFFERS);

  constructor(private readonly trace: IndexedTrace) {}

  /** Reads one more request. Returns false once it has read all that the trace has. */
  readNext(): boolean {
    const { rows } = this.trace.history;
    for (const turn of this.replying) this.readReply(turn);
    while (this.nextRow < rows.length && rows.field(this.nextRow, 'kind') !== 'model')
      this.nextRow++;
    if (this.nextRow === rows.length) return false;
    const row = this.nextRow++;
    const event = this.requestAt(row);
    const request = event && readRequest(event);
    if (request) this.addTurn(row, event, request);
    return true;
  }

  /** The wording of a whole request, to look for a text that may be anywhere in it. */
  wordingOf({ row }: ModelTurn): string {
    return wordingOf(this.requestAt(row)?.raw ?? '');
  }

  private requestAt(row: number): EventOf<'model-request'> | undefined {
    const event = this.trace.event(this.trace.history.rows.field(row, 'event'));
    return event.kind === 'model-request' ? event : undefined;
  }

  private addTurn(row: number, event: EventOf<'model-request'>, request: HostRequest): void {
    const { seq, time, headers } = event;
    const { messages, system, tools, callStyle, previousResponse } = request;
    const agent = headers.find(([name]) => name.toLowerCase() === 'user-agent')?.[1];
    // A User-Agent may name the model after the host, as in GeminiCLI/0.72.0/gemini-2.5-flash.
    const host = hostNamedIn(agent?.split('/')[0]) ?? hostNamedIn(/^You are \w+/.exec(system)?.[0]);
    const isOpening = !previousResponse && !messages.some(({ role }) => role === 'assistant');
    const offer = this.offerOf(tools);
    const turn: ModelTurn = { seq, row, time, host, isOpening, offer, callStyle, calls: [] };
    this.readResults(turn, request);
    this.turns.push(turn);
    this.replying.add(turn);
  }

  private offerOf(tools: HostTool[]): Offer {
    const key = JSON.stringify(tools);
    const offer = this.offers.get(key) ?? {
      tools: tools.map(offeredTool),
      canSearch: tools.some(({ name }) => SEARCH_TOOL.test(name)),
    };
    this.offers.set(key, offer);
    return offer;
  }

  private readReply(turn: ModelTurn): void {
    const { history } = this.trace;
    const open = history.modelRows.openExchange(turn.seq);
    if (!open) this.replying.delete(turn);
    const exchange = open ?? exchangeIn(history.eventsOf(turn.row).map((at) => this.trace.event(at)));
    const calls = exchange ? withUnwrappedCalls(exchange.reply, turn.callStyle).calls : [];
    turn.calls = calls.map((call, index) => {
      const { id, name, namespace } = call;
      const known = turn.calls[index];
      if (known?.given) return known;
      return { turn, id, name, namespace, arguments: argumentsOf(call) ?? {}, until: undefined };
    });
  }

  /** The results that are new in a request follow its last reply. */
  private readResults({ row, time }: ModelTurn, { messages }: HostRequest): void {
    const place = messages.findLastIndex(({ role }) => role === 'assistant');
    const [last, added] = [messages[place], messages.slice(place + 1)];
    const replayed = last?.role === 'assistant' ? last.reply.calls : [];
    const outputs = added.flatMap((message) => (message.role === 'tool' ? message.outputs : []));
    const hasImage = [...outputs, ...added].some(
      (holder) => 'parts' in holder && imagesOf(holder.parts).length > 0,
    );
    const calls = this.turns.slice(-OPEN_TURNS).findLast((turn) => isAnswered(turn, replayed, outputs))?.calls ?? [];
    for (const [index, call] of calls.entries()) {
      const output = outputFor(replayed[index] ?? call, replayed, outputs);
      if (!output || call.given) continue;
      call.given = { row, parts: output.parts, hasImage };
      call.until = time;
    }
  }
}

/** Whether a request holds the results of this turn. A host may give the calls ids of its own. */
function isAnswered({ calls }: ModelTurn, replayed: ToolUse[], outputs: ToolOutput[]): boolean {
  if (replayed.length === 0) return calls.some(({ id }) => outputs.some((one) => one.id === id));
  return (
    calls.length === replayed.length &&
    calls.every(({ id, name, arguments: written }, index) => {
      const again = replayed[index];
      return again?.name === name && (again.id === id || jsonEqual(argumentsOf(again), written));
    })
  );
}

/** Without ids that tell the calls apart, results come in the order of the calls. */
function outputFor(
  call: Pick<ToolUse, 'id'>,
  replayed: Pick<ToolUse, 'id'>[],
  outputs: ToolOutput[],
): ToolOutput | undefined {
  const [named, ...others] = outputs.filter(({ id }) => id !== '' && id === call.id);
  if (named && others.length === 0) return named;
  return outputs.length === replayed.length ? outputs[replayed.indexOf(call)] : undefined;
}

function offeredTool({ name, namespace, description, schema, source }: HostTool): OfferedTool {
  const isDeferred = source === 'prompt' && schema === undefined;
  return { name, namespace, description: withPlainSpaces(description ?? ''), schema, isDeferred };
}
