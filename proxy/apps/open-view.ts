import { declaredCsp, declaredPermissions, viewPolicy } from '@/lib/apps/policy';
import { htmlOf, whyNoView } from '@/lib/apps/view-content';
import type { OpenedView } from '@/lib/bridge/view-contract';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, type Json } from '@/lib/json/value';
import { viewContentIn, viewSettingsOf, viewUriOf } from '@/lib/protocol/apps';
import { describeRpcError } from '@/lib/protocol/message';
import { quoted } from '@/lib/text/plain';
import type { Connection } from '@/proxy/connection/connection';
import { PRODUCT } from '@/proxy/package-info';
import { withProbe } from './probe';
import type { Sandbox } from './sandbox';

/** What is read or called for a view is not filed under its tool, whose Result would then change. */
export const VIEW_SUBJECT = 'view';

/** Reads a tool's view anew, as its source may have changed, and publishes it in the sandbox. */
export async function openView(
  connection: Connection,
  tool: string,
  sandbox: Sandbox,
): Promise<OpenedView | Diagnosis> {
  const { catalog, trace } = connection;
  await connection.listed(['tools', 'resources']);
  const definition = catalog.tool(tool) ?? null;
  const uri = viewUriOf(definition);
  if (uri === undefined) throw new InputError(msg`The tool ${quoted(tool)} has no view.`);

  const [outcome] = await Promise.all([
    connection.call('resources/read', { uri }, { subject: VIEW_SUBJECT }),
    connection.onSave.followViews(),
  ]);
  const { id: read = 0, answer, diagnosis } = outcome;
  if (!answer || answer.response.error !== undefined)
    return (!answer && diagnosis) || unreadable(uri, answer?.response.error);
  const content = viewContentIn(answer.response.result, uri);
  const fault = whyNoView(content);
  if (fault) return fault;

  const listed = trace
    .listedItems('resources', catalog.lists.resources.pages)
    .find((resource) => at(resource, 'uri') === uri);
  const settings = viewSettingsOf(content, listed);
  const csp = declaredCsp(settings);
  const policy = viewPolicy(csp);
  const { seq: id } = connection.pipeline.record({
    from: 'client',
    kind: 'view-open',
    uri,
    tool,
    read,
    policy,
  });
  const response = answer.ref;
  const html = (): string => withProbe(htmlOf(viewContentIn(trace.resultAt(response), uri)) ?? '');
  const { prefersBorder } = settings;
  return {
    id,
    ...sandbox.publish({ policy, html }),
    csp,
    permissions: declaredPermissions(settings),
    prefersBorder: typeof prefersBorder === 'boolean' ? prefersBorder : undefined,
    tool: stringifyJson(definition),
    hostInfo: { name: PRODUCT.name, version: PRODUCT.version },
  };
}

function unreadable(uri: string, error: Json | undefined): Diagnosis {
  return {
    cause: msg`The server did not give the view ${quoted(uri)}.`,
    evidence: error === undefined ? [] : [describeRpcError(error)],
    fix: msg`Serve a resource at exactly the address in the tool's _meta.ui.resourceUri.`,
  };
}
