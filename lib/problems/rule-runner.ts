import { syntaxErrorIn } from '@/lib/json/text';
import { arrayAt, at, isObject, stringAt, type JsonObject, type JsonPath } from '@/lib/json/value';
import { MAX_LIST_PAGES } from '@/lib/limits';
import { viewUriOf } from '@/lib/protocol/apps';
import { binaryOf, contentIn } from '@/lib/protocol/content';
import { itemAskedFor, LISTS, listKindOf, mapLists, type ListKind } from '@/lib/protocol/lists';
import { readCorruptedLine } from '@/lib/protocol/corrupted-line';
import { RecentMap } from '@/lib/recent-map';
import { subschemasOf } from '@/lib/schema/subschemas';
import type { OpenRequest } from '@/lib/session/open-requests';
import type { PairedMessage, RunObserver } from '@/lib/session/run-observer';
import { isHandshakeMethod } from '@/lib/session/run-state';
import type { Entry, EventOf, ViewEvent } from '@/lib/trace/events';
import type { Finding, ProblemLog } from './problem-log';
import type { Rule, RuleInputs } from './rule';
import type { RunFacts } from './run-facts';
import { noteAnswer, notePosted, noteReport, RunningViews } from './running-views';
import { ToolResults } from './tool-results';

/** If each item of a long array has the same fault, the first few reports say enough. */
const MAX_REPORTS_PER_INPUT = 20;

/** A handler of any one input. */
type Handler = (seen: never) => void;

type Place = Partial<Pick<Finding, 'item' | 'list' | 'path'>> & Pick<Finding, 'from'>;

/** Takes one run's events apart into what the rules look at, and logs what they report. */
export class RuleRunner implements RunObserver {
  private readonly toolResults: ToolResults;
  /** The rules' handlers, by the name of the input that they take. */
  private readonly handlers = new Map<string, Handler[]>();
  private readonly listed = mapLists(() => 0);
  private readonly readCursors = mapLists(() => new RecentMap<string, true>(MAX_LIST_PAGES));
  private readonly runningViews = new RunningViews();
  /** The sides that were given a changed handshake or list. What they do next may be the user's doing. */
  private readonly misled = new Set<Place['from']>();
  private place: Place = { from: 'server' };
  private reports = 0;
  private findings: Finding[] = [];

  constructor(
    rules: readonly Rule[],
    private readonly log: ProblemLog,
    private readonly facts: RunFacts,
  ) {
    this.toolResults = new ToolResults(this.facts);
    const all = rules.map(({ watch, ...rule }) =>
      watch(
        (detail, { path, fix = rule.fix } = {}) => {
          if (++this.reports > MAX_REPORTS_PER_INPUT) return;
          const { from, item, list, path: base } = this.place;
          const whole = path || base ? [...(base ?? []), ...(path ?? [])] : undefined;
          this.findings.push({ rule, detail, fix, from, item, list, path: whole });
        },
        this.facts,
        () => {
          const { item } = this.place;
          if (item) log.markViewResolved(item.address, rule.id);
        },
      ),
    );
    for (const handlers of all)
      for (const [name, handler] of Object.entries<Handler | undefined>(handlers))
        if (handler) this.handlers.set(name, [...(this.handlers.get(name) ?? []), handler]);
  }

  event({ event, size, messages }: Entry, row: number | undefined): void {
    // What a step made up is no fault of either side's.
    if (event.kind === 'frame' && event.from === 'inspector') return;
    const place = { from: event.from };
    if (event.kind === 'stdout' && !this.facts.overHttp)
      this.show('strayLine', { raw: event.raw, corrupted: readCorruptedLine(event.raw) }, place);
    if (event.kind === 'lifecycle') this.show('lifecycle', event, { from: 'server' });
    if ('raw' in event) this.show('text', { event, size }, place);
    if (event.kind === 'frame' && messages.length === 0)
      this.show('unreadFrame', { error: syntaxErrorIn(event.raw) }, place);
    const http = event.kind === 'http-response' && this.facts.http.get(event.http);
    if (http) this.show('httpResponse', http, place);
    this.commit(row);
  }

  message(seen: PairedMessage, row: number): void {
    const { event, message, request } = seen;
    const { from } = event;
    if (from === 'inspector') return;
    // A frame that no process was given says nothing about this run.
    if (from === 'client' && event.withheld) return;
    const item = request && itemAskedFor(request.method, request.params);
    const list = request && listKindOf(request.method);
    const isFirstPage = stringAt(request?.params, 'cursor') === undefined;
    if (list && isFirstPage) this.log.markResolved(list);

    if (request?.method === 'resources/read' && item) this.showViewRead(item.address, message);
    this.show('message', seen, { from, item, list });
    if (list) this.showPage(list, request, message, isFirstPage);
    else if (request && from === 'server') this.showResult(request, seen, item);
    this.commit(row);
  }

  altered({ method }: OpenRequest): void {
    if (isHandshakeMethod(method)) this.misled.add('client').add('server');
    else if (listKindOf(method)) this.misled.add('client');
  }

  unanswered(request: OpenRequest, event: EventOf<'lifecycle'>): void {
    const hasTimedOut = event.phase === 'abandoned' && event.reason === 'timeout';
    if (request.isWithheld || (request.wasIntercepted && hasTimedOut)) return;
    const item = itemAskedFor(request.method, request.params);
    this.show('unanswered', { request, event }, { from: 'server', item });
    this.commit(request.row);
  }

  view(event: ViewEvent, row: number): void {
    if (event.kind === 'view-open') {
      const { settings, cannotStart } = this.facts.views;
      this.runningViews.open(event, settings.get(event.uri) ?? {}, cannotStart.has(event.uri));
      return;
    }
    const view = this.runningViews.get(event.view);
    if (!view) return;
    const place = placeOfView(view.uri);
    if (event.kind === 'view-report') this.show('viewReport', noteReport(view, event), place);
    else if (event.kind === 'view-close') {
      if (event.diagnosis) this.show('viewFailure', event.diagnosis, place);
      this.runningViews.delete(event.view);
    } else if (event.from === 'server')
      this.show('viewMessage', notePosted(view, event.raw), place);
    else {
      const answer = noteAnswer(view, event.raw);
      if (answer) this.show('viewAnswer', answer, place);
    }
    this.commit(row);
  }

  private showViewRead(uri: string, response: JsonObject): void {
    const seen = this.facts.views.noteRead(uri, response);
    if (!seen) return;
    // A server may read its HTML from a file each time, so a fault can be fixed without a restart.
    this.log.markViewResolved(uri);
    this.show('viewRead', seen, placeOfView(uri));
    if (/\S/.test(seen.html) && viewUriOf(seen.tool) !== undefined)
      this.show('viewDocument', seen, placeOfView(uri));
  }

  /** A host may retry a page, or go through a list twice at once. The server is not repeating items then. */
  private isPageRepeated(kind: ListKind, { params }: OpenRequest, { result }: JsonObject): boolean {
    const [read, cursor] = [this.readCursors[kind], stringAt(params, 'cursor')];
    if (cursor === undefined) read.clear();
    else if (read.has(cursor)) return true;
    else if (result !== undefined) read.set(cursor, true);
    return false;
  }

  private showPage(
    kind: ListKind,
    request: OpenRequest,
    response: JsonObject,
    isFirst: boolean,
  ): void {
    if (this.isPageRepeated(kind, request, response)) return;
    const { result } = response;
    const { key, addressKey } = LISTS[kind];
    const definitions = arrayAt(result, key) ?? [];
    const count = (this.listed[kind] = (isFirst ? 0 : this.listed[kind]) + definitions.length);
    const inList = { from: 'server', list: kind } as const;
    if (isFirst) this.facts.views.noteFirstPage(kind);
    this.show('page', { kind, result, isFirst, count }, { ...inList, path: ['result'] });

    for (const [index, definition] of definitions.entries()) {
      const address = stringAt(definition, addressKey) ?? '';
      const place = { ...inList, item: { kind, address }, path: ['result', key, index] };
      this.facts.views.noteItem({ kind, address, definition });
      this.show('item', { kind, address, definition }, place);
      if (kind !== 'tools' || !isObject(definition)) continue;
      this.toolResults.noteTool(address, definition);
      const input = subschemasOf(definition.inputSchema, ['inputSchema']);
      const output = subschemasOf(definition.outputSchema, ['outputSchema']);
      this.show('tool', { name: address, definition, input, output }, place);
    }
  }

  private showResult(
    request: OpenRequest,
    { event, message: response }: PairedMessage,
    asked: Place['item'],
  ): void {
    const found = this.toolResults.find(request, response, event.raw.length);
    const item: Place['item'] = found ? { kind: 'tools', address: found.tool } : asked;
    const path: JsonPath = found?.path ?? ['result'];
    if (found) this.show('toolResult', found, { from: 'server', item, path });
    for (const { block, path: where } of contentIn(at(response, ...path))) {
      const place = { from: 'server', item, path: path.concat(where) } as const;
      this.show('content', block, place);
      const binary = binaryOf(block);
      if (binary) this.show('binary', { block, ...binary }, place);
    }
  }

  private show<Name extends keyof RuleInputs>(
    name: Name,
    seen: RuleInputs[Name],
    place: Place,
  ): void {
    if (this.misled.has(place.from)) return;
    this.place = place;
    for (const handler of this.handlers.get(name) ?? []) {
      this.reports = 0;
      handler(seen as never);
    }
  }

  private commit(row: number | undefined): void {
    if (this.findings.length === 0) return;
    if (row !== undefined) this.log.add(row, this.findings);
    this.findings = [];
  }
}

function placeOfView(uri: string): Place {
  return { from: 'server', item: { kind: 'resources', address: uri } };
}
