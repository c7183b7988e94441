import { distance } from 'fastest-levenshtein';
import { tryParseJson } from '@/lib/json/text';
import { stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { MASK } from '@/lib/masking/redact';
import { messageOfRow, responseIn } from '@/lib/protocol/message';
import type { RowTable } from '@/lib/session/rows';
import type { ResponseRef } from '@/lib/session/state';
import { excerpt } from '@/lib/text/plain';
import { frameText, type TraceEvent } from '@/lib/trace/events';
import { matchesMasked } from './masked-match';
import { paramsKey } from './request-key';

const COMPARED_LENGTH = 300;
const COMPARED_REQUESTS = 10_000;

interface Answer extends ResponseRef {
  needsInput: boolean;
}

/** The server's responses in a trace, indexed by method and params. The bodies stay on disk. */
export class RecordedAnswers {
  private readonly byMethod = new Map<string, Map<string, Answer[]>>();
  /** The requests in which an export masked something. */
  private readonly masked: { method: string; key: string; params: Json | undefined }[] = [];

  constructor(
    rows: RowTable,
    private readonly eventAt: (position: number) => TraceEvent,
  ) {
    for (let index = 0; index < rows.length; index++) {
      if (rows.field(index, 'kind') !== 'request') continue;
      const { from, status, event, answer, id, interceptions = [] } = rows.get(index);
      // A mock stands in for the server, so it knows only what the server got and gave.
      const changed = interceptions.findLast(({ side }) => side === 'request');
      if (changed?.action === 'answered') continue;
      if (
        from !== 'client' ||
        answer === undefined ||
        !['ok', 'error', 'tool error', 'needs input'].includes(status)
      )
        continue;
      // A reloading tap's answers tell of a restart, and are not the server's.
      if (this.isByTap(answer)) continue;
      const request = messageOfRow(frameText(this.eventAt(changed?.delivered ?? event)), id);
      const [method, key] = [stringAt(request, 'method') ?? '', paramsKey(request?.params)];
      const byParams = this.byMethod.get(method) ?? new Map<string, Answer[]>();
      const answers = byParams.get(key) ?? [];
      if (answers.length === 0 && key.includes(MASK))
        this.masked.push({ method, key, params: tryParseJson(key) });
      answers.push({ event: answer, id, needsInput: status === 'needs input' });
      this.byMethod.set(method, byParams.set(key, answers));
    }
  }

  get isEmpty(): boolean {
    return this.byMethod.size === 0;
  }

  hasMethod(method: string): boolean {
    return this.byMethod.has(method);
  }

  /** The key under which a request was recorded. Of several masked ones, the least masked wins. */
  keyFor(method: string, params: Json | undefined): string {
    const key = paramsKey(params);
    if (this.byMethod.get(method)?.has(key)) return key;
    const given = tryParseJson(key);
    const matching = this.masked.filter(
      (recorded) => recorded.method === method && matchesMasked(recorded.params, given),
    );
    return matching.sort((a, b) => b.key.length - a.key.length)[0]?.key ?? key;
  }

  /**
   * The response to the nth identical request, from 0. The last recorded response repeats. A legacy
   * client gets a round of input only if nothing else was recorded.
   */
  answer(method: string, key: string, nth: number, isModern: boolean): JsonObject | undefined {
    const all = this.byMethod.get(method)?.get(key) ?? [];
    const usable = isModern ? all : all.filter(({ needsInput }) => !needsInput);
    const answers = usable.length > 0 ? usable : all;
    const found = answers[Math.min(nth, answers.length - 1)];
    return found && this.responseAt(found);
  }

  responseAt({ event, id }: ResponseRef): JsonObject | undefined {
    return responseIn(frameText(this.eventAt(event)), id);
  }

  /** Describes the recorded request that is most similar to the given one. */
  nearest(method: string, key: string): string {
    const nearMethod = closest(method, this.byMethod.keys());
    return `${nearMethod} ${excerpt(closest(key, this.byMethod.get(nearMethod)?.keys() ?? []), COMPARED_LENGTH)}`;
  }

  private isByTap(position: number): boolean {
    const event = this.eventAt(position);
    return event.kind === 'frame' && event.byTap === true;
  }
}

/** Weighs a tool's name above its arguments. Keys are sorted, so the name is at the text's end. */
function closest(text: string, candidates: Iterable<string>): string {
  const ends = (whole: string): [string, string] => [
    whole.slice(0, COMPARED_LENGTH),
    /"name":"[^"]*"\}$/.exec(whole.slice(-COMPARED_LENGTH))?.[0] ?? '',
  ];
  const [start, name] = ends(text);
  const ranked = Array.from(candidates)
    .slice(-COMPARED_REQUESTS)
    .map((candidate) => {
      const [otherStart, otherName] = ends(candidate);
      return {
        candidate,
        cost: distance(name, otherName) * COMPARED_LENGTH + distance(start, otherStart),
      };
    });
  return ranked.sort((a, b) => a.cost - b.cost)[0]?.candidate ?? '';
}
