import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { arrayAt, numberAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { MAX_LIST_PAGES } from '@/lib/limits';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { LISTS, type ListKind } from '@/lib/protocol/lists';
import { diagnoseErrorResponse, isErrorResponse } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import type { ResponseRef } from './state';

/** One pass through the pages of a list. A fault ends the pass, and keeps the pages before it. */
export class Listing {
  readonly pages: ResponseRef[] = [];
  count = 0;
  /** The cursor of the next page. Undefined once the pass has ended. */
  nextCursor: string | undefined;
  /** Why the pass ended before the last page. */
  diagnosis: Diagnosis | undefined;
  /** The definitions by name, if this lists tools. */
  readonly tools = new Map<string | undefined, Json>();
  private readonly cursors = new Set<string>();

  constructor(readonly kind: ListKind) {}

  addPage(response: JsonObject, ref: ResponseRef): void {
    this.nextCursor = undefined;
    this.diagnosis = isErrorResponse(response)
      ? this.diagnoseError(response.error)
      : this.addResult(response.result, ref);
  }

  private diagnoseError(error: Json | undefined): Diagnosis | undefined {
    // Templates have no capability of their own, so a server without any may say so this way.
    if (this.kind === 'templates' && numberAt(error, 'code') === METHOD_NOT_FOUND) return undefined;
    const { method } = LISTS[this.kind];
    const fix = msg`Correct the server's handler for ${method}, then restart it.`;
    return diagnoseErrorResponse(method, error, fix);
  }

  private addResult(result: Json | undefined, ref: ResponseRef): Diagnosis | undefined {
    const { method, key } = LISTS[this.kind];
    const items = arrayAt(result, key);
    if (!items)
      return {
        cause: msg`The result of ${method} has no "${key}" array.`,
        evidence: [],
        fix: msg`Return { "${key}": [ … ] }.`,
      };
    this.pages.push(ref);
    this.count += items.length;
    if (this.kind === 'tools')
      for (const tool of items) this.tools.set(stringAt(tool, 'name'), tool);

    const cursor = stringAt(result, 'nextCursor');
    if (cursor === undefined) return undefined;
    if (this.cursors.has(cursor))
      return {
        cause: msg`${method} gave the same cursor twice, so it would never end.`,
        evidence: [`nextCursor: ${JSON.stringify(excerpt(cursor, 100))}`],
        fix: msg`Leave nextCursor out of the last page.`,
      };
    if (this.pages.length >= MAX_LIST_PAGES)
      return {
        cause: msg`${method} is over the limit of ${formatInteger(MAX_LIST_PAGES)} pages.`,
        evidence: [],
        fix: msg`Use larger pages, and leave nextCursor out of the last one.`,
      };
    this.cursors.add((this.nextCursor = cursor));
    return undefined;
  }
}
