import { arrayAt, at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';

// What the MCP Apps extension adds to tools and resources.

export const APPS_EXTENSION = 'io.modelcontextprotocol/ui';
export const VIEW_MIME_TYPE = 'text/html;profile=mcp-app';

/** The address of a tool's view. Hosts still read the deprecated flat key. */
export function viewUriOf(tool: Json | undefined): string | undefined {
  return stringAt(tool, '_meta', 'ui', 'resourceUri') ?? stringAt(tool, '_meta', 'ui/resourceUri');
}

/** The address of a tool's view under the older key that only ChatGPT reads. */
export function templateUriOf(tool: Json | undefined): string | undefined {
  return stringAt(tool, '_meta', 'openai/outputTemplate');
}

/** Whether the model, or the server's own views, may call a tool. By default both may. */
export function isVisibleTo(caller: 'model' | 'app', tool: Json | undefined): boolean {
  return arrayAt(tool, '_meta', 'ui', 'visibility')?.includes(caller) ?? true;
}

export function isViewMimeType(mimeType: string | undefined): boolean {
  return mimeType?.replace(/[\s"]/g, '').toLowerCase() === VIEW_MIME_TYPE;
}

/** The part of a `resources/read` result that holds the view. */
export function viewContentIn(result: Json | undefined, uri: string): Json | undefined {
  const contents = arrayAt(result, 'contents') ?? [];
  return contents.find((content) => at(content, 'uri') === uri) ?? contents[0];
}

/** A view's `csp`, `permissions` and the like. Those of the content replace those of the listing. */
export function viewSettingsOf(content: Json | undefined, listed: Json | undefined): JsonObject {
  return objectAt(content, '_meta', 'ui') ?? objectAt(listed, '_meta', 'ui') ?? {};
}
