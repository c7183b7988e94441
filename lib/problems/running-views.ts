import { tryParseJson } from '@/lib/json/text';
import { isObject, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { idOf, kindOf } from '@/lib/protocol/message';
import { RecentMap } from '@/lib/recent-map';
import type { EventOf, ViewReport } from '@/lib/trace/events';
import type { RuleInputs, RunningView } from './rule';

const REMEMBERED_VIEWS = 100;
const REMEMBERED_REQUESTS = 100;
/** The probe keeps to this, but a view can post a report of its own, and rules search the text. */
const MAX_REPORT_LENGTH = 10_000;

interface Followed extends RunningView {
  /** The view's requests that have no answer yet, by their id as JSON text. */
  requests: RecentMap<string, ViewRequest>;
}

type ViewRequest = RuleInputs['viewAnswer']['request'];

/** Follows the views that were opened in one run, by the `seq` of their `view-open` event. */
export class RunningViews extends RecentMap<number, Followed> {
  constructor() {
    super(REMEMBERED_VIEWS);
  }

  open({ seq, uri }: EventOf<'view-open'>, settings: JsonObject, hasKnownFault: boolean): void {
    const requests = new RecentMap<string, ViewRequest>(REMEMBERED_REQUESTS);
    this.set(seq, { uri, settings, hasKnownFault, isInitialized: false, requests });
  }
}

export function notePosted(view: Followed, raw: string): RuleInputs['viewMessage'] {
  const message = tryParseJson(raw);
  const method = stringAt(message, 'method');
  if (method === 'ui/notifications/initialized') view.isInitialized = true;
  if (isObject(message) && method !== undefined && kindOf(message) === 'request') {
    const keys = Object.keys(objectAt(message, 'params') ?? {});
    view.requests.set(idOf(message), { method, keys, name: stringAt(message, 'params', 'name') });
  }
  return { view, raw, message, method };
}

/** Takes a message from the host. Undefined unless it answers a request of the view. */
export function noteAnswer(view: Followed, raw: string): RuleInputs['viewAnswer'] | undefined {
  const response = view.requests.size > 0 ? tryParseJson(raw) : undefined;
  if (!isObject(response) || kindOf(response) !== 'response') return undefined;
  const request = view.requests.get(idOf(response));
  view.requests.delete(idOf(response));
  return request && { view, request, error: response.error };
}

export function noteReport(view: RunningView, report: ViewReport): RuleInputs['viewReport'] {
  const [raw = '', url, directive, sample] = [
    report.raw,
    report.url,
    report.directive,
    report.sample,
  ].map((text) => text?.slice(0, MAX_REPORT_LENGTH));
  return { ...report, view, raw, url, directive, sample };
}
