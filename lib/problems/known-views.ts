import { htmlOf } from '@/lib/apps/view-content';
import { objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { templateUriOf, viewContentIn, viewSettingsOf, viewUriOf } from '@/lib/protocol/apps';
import { isErrorResponse } from '@/lib/protocol/message';
import { RecentMap } from '@/lib/recent-map';
import type { SeenItem, SeenView } from './rule';

const REMEMBERED_TOOLS = 100_000;
const REMEMBERED_VIEWS = 1000;

/** What one run's lists and reads say about its views. Only a tool makes a resource a view. */
export class KnownViews {
  /** The `_meta` of each listed tool, as an object that has only that key. */
  readonly tools = new RecentMap<string, JsonObject>(REMEMBERED_TOOLS);
  /** By address, the `_meta.ui` that applied at the latest read. */
  readonly settings = new RecentMap<string, JsonObject>(REMEMBERED_VIEWS);
  /** The views for which a rule has found, in their HTML, why they cannot start. */
  readonly cannotStart = new Set<string>();
  private readonly toolsByUri = new RecentMap<string, JsonObject>(REMEMBERED_VIEWS);
  private readonly listed = new RecentMap<string, Json>(REMEMBERED_VIEWS);

  noteFirstPage(kind: SeenItem['kind']): void {
    if (kind === 'resources') this.listed.clear();
    if (kind !== 'tools') return;
    this.tools.clear();
    this.toolsByUri.clear();
  }

  noteItem({ kind, address, definition }: SeenItem): void {
    if (kind === 'resources' && address.startsWith('ui://')) this.listed.set(address, definition);
    if (kind !== 'tools') return;
    const tool = { _meta: objectAt(definition, '_meta') ?? null };
    this.tools.set(address, tool);
    const uri = viewUriOf(tool) ?? templateUriOf(tool);
    if (uri !== undefined && viewUriOf(this.toolsByUri.get(uri)) === undefined)
      this.toolsByUri.set(uri, tool);
  }

  /** Takes the response to a `resources/read`. Undefined if the resource is no tool's view. */
  noteRead(uri: string, response: JsonObject): SeenView | undefined {
    const tool = this.toolsByUri.get(uri);
    if (!tool || stringAt(response.result, 'resultType') === 'input_required') return undefined;
    const [content, listed] = [viewContentIn(response.result, uri), this.listed.get(uri)];
    const settings = viewSettingsOf(content, listed);
    this.settings.set(uri, settings);
    this.cannotStart.delete(uri);
    const error = isErrorResponse(response) ? response.error : undefined;
    return { uri, tool, error, content, listed, settings, html: htmlOf(content) ?? '' };
  }
}
