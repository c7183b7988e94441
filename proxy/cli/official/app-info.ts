import { ReadResourceResultSchema } from '@modelcontextprotocol/core';
import { withoutUndefined } from '@/lib/config/shape';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { listedDefinition } from '@/proxy/driver/listed';
import type { OfficialFlags } from './arguments';
import { OfficialError, toOfficialError } from './official-error';
import { requireFlag, resultOf, type Output, type Work } from './work';

/** The work of `--app-info` with tools/list. */
export async function describeEveryApp(driver: Driver): Promise<Output> {
  const lines: Json[] = [];
  for (const tool of arrayAt(await driver.list('tools'), 'tools') ?? [])
    lines.push(await appInfoOf(driver, tool));
  return { lines };
}

/** The work of `--app-info` with tools/call, which does not call the tool. */
export function describeOneApp({ toolName, format }: OfficialFlags): Work {
  const name = requireFlag(toolName, '--tool-name');
  return async (driver) => {
    const appInfo = await appInfoOf(driver, await listedDefinition(driver, 'tools', name));
    const lines = [format === 'json' ? { appInfo } : appInfo];
    if (appInfo.hasApp) return { lines };
    const message = `The tool ${quoted(name)} has no ui:// address in _meta.ui.resourceUri. If the server offers apps only to a client that declares them, add --advertise-apps.`;
    return { lines, error: new OfficialError('no_app', message) };
  };
}

/** What a tool and its view declare. A view that cannot be read gives a `resourceError`. */
export async function appInfoOf(driver: Driver, tool: Json): Promise<JsonObject> {
  const toolName = at(tool, 'name') ?? null;
  // `viewUriOf` would skip a value that is not a string, which has to be reported here.
  const uri = [at(tool, '_meta', 'ui', 'resourceUri'), at(tool, '_meta', 'ui/resourceUri')].find(
    (value) => value !== undefined,
  );
  if (uri === undefined) return { hasApp: false, toolName };
  if (typeof uri !== 'string' || !uri.startsWith('ui://'))
    return {
      hasApp: false,
      toolName,
      resourceError: `Invalid UI resource URI: ${stringifyJson(uri)}`,
    };
  return withoutUndefined({
    hasApp: true,
    toolName,
    resourceUri: uri,
    visibility: unlessEmpty(at(tool, '_meta', 'ui', 'visibility')),
    ...(await viewInfo(driver, uri)),
  });
}

async function viewInfo(driver: Driver, uri: string): Promise<Record<string, Json | undefined>> {
  try {
    const result = await resultOf(driver, 'resources/read', { uri }, ReadResourceResultSchema);
    const content = contentFor(arrayAt(result, 'contents') ?? [], uri);
    const settings = objectAt(content, '_meta', 'ui') ?? objectAt(result, '_meta', 'ui');
    return {
      csp: unlessEmpty(settings?.csp),
      permissions: unlessEmpty(settings?.permissions),
      domain: unlessEmpty(settings?.domain),
      prefersBorder: settings?.prefersBorder,
      resourceMimeType: stringAt(content, 'mimeType'),
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { resourceError: toOfficialError(error).message };
  }
}

/** Unlike `viewContentIn`, this does not guess among several contents with other addresses. */
function contentFor(contents: Json[], uri: string): Json | undefined {
  const loosely = (address = ''): string => address.toLowerCase().replace(/\/$/, '');
  return (
    contents.find((content) => at(content, 'uri') === uri) ??
    contents.find((content) => loosely(stringAt(content, 'uri')) === loosely(uri)) ??
    (contents.length === 1 ? contents[0] : undefined)
  );
}

function unlessEmpty(value: Json | undefined): Json | undefined {
  return value === null || value === '' || value === false ? undefined : value;
}
