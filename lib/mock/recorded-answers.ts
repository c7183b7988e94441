import { distance } from 'fastest-levenshtein';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { messageOfRow, responseIn } from '@/lib/protocol/message';
import type { RowTable } from '@/lib/session/rows';
import type { ResponseRef } from '@/lib/session/state';
import { excerpt } from '@/lib/text/plain';
import { frameText, type TraceEvent } from '@/lib/trace/events';
import { paramsKey } from './request-key';

const COMPARED_LENGTH = 300;
const COMPARED_REQUESTS = 10_000;

/** The server's responses in a trace, indexed by method and params. The bodies stay on disk. */
export class RecordedAnswers {
  private readonly byMethod = new Map<string, Map<string, ResponseRef[]>>();

  constructor(
    rows: RowTable,
    private readonly eventAt: (position: number) => TraceEvent,
  ) {
    for (let index = 0; index < rows.length; index++) {
      if (rows.field(index, 'kind') !== 'request') continue;
      const { from, status, event, answer, id } = rows.get(index);
      if (
        from !== 'client' ||
        answer === undefined ||
        !['ok', 'error', 'tool error', 'needs input'].includes(status)
      )
        continue;
      const request = messageOfRow(frameText(this.eventAt(event)), id);
      const [method, key] = [stringAt(request, 'method') ?? '', paramsKey(request?.params)];
      const byParams = this.byMethod.get(method) ?? new Map<string, ResponseRef[]>();
      const answers = byParams.get(key) ?? [];
      answers.push({ event: answer, id });
      this.byMethod.set(method, byParams.set(key, answers));
    }
  }

  get isEmpty(): boolean {
    return this.byMethod.size === 0;
  }

  hasMethod(method: string): boolean {
    return this.byMethod.has(method);
  }

  /** The response to the nth identical request, from 0. The last recorded response repeats. */
  answer(method: string, key: string, nth: number): JsonObject | undefined {
    const answers = this.byMethod.get(method)?.get(key);
    const found = answers?.[Math.min(nth, answers.length - 1)];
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
