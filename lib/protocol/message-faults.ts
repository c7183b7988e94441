import * as sdk from '@modelcontextprotocol/core';
import type * as z from 'zod';
import {
  arrayAt,
  at,
  isObject,
  withPlainNumbers,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { mismatchFault, withArticle, type Fault } from '@/lib/schema/fault';
import { listKindOf, LISTS, type ListKind } from './lists';
import { createdTask } from './tasks';
import { versionFaults } from './version-faults';

/** By method: the schema of the message, and that of its result. A list's items are checked apart. */
const METHOD_SCHEMAS = new Map<string, [message: z.ZodType, result?: z.ZodType]>([
  ['initialize', [sdk.InitializeRequestSchema, sdk.InitializeResultSchema]],
  ['server/discover', [sdk.DiscoverRequestSchema, sdk.DiscoverResultSchema]],
  ['tools/list', [sdk.ListToolsRequestSchema, sdk.ListToolsResultSchema]],
  ['tools/call', [sdk.CallToolRequestSchema, sdk.CallToolResultSchema]],
  ['resources/list', [sdk.ListResourcesRequestSchema, sdk.ListResourcesResultSchema]],
  [
    'resources/templates/list',
    [sdk.ListResourceTemplatesRequestSchema, sdk.ListResourceTemplatesResultSchema],
  ],
  ['resources/read', [sdk.ReadResourceRequestSchema, sdk.ReadResourceResultSchema]],
  ['resources/subscribe', [sdk.SubscribeRequestSchema]],
  ['resources/unsubscribe', [sdk.UnsubscribeRequestSchema]],
  ['subscriptions/listen', [sdk.SubscriptionsListenRequestSchema]],
  ['prompts/list', [sdk.ListPromptsRequestSchema, sdk.ListPromptsResultSchema]],
  ['prompts/get', [sdk.GetPromptRequestSchema, sdk.GetPromptResultSchema]],
  ['completion/complete', [sdk.CompleteRequestSchema, sdk.CompleteResultSchema]],
  ['logging/setLevel', [sdk.SetLevelRequestSchema]],
  ['roots/list', [sdk.ListRootsRequestSchema, sdk.ListRootsResultSchema]],
  ['elicitation/create', [sdk.ElicitRequestSchema, sdk.ElicitResultSchema]],
  [
    'sampling/createMessage',
    [sdk.CreateMessageRequestSchema, sdk.CreateMessageResultWithToolsSchema],
  ],
  ['notifications/message', [sdk.LoggingMessageNotificationSchema]],
  ['notifications/progress', [sdk.ProgressNotificationSchema]],
  ['notifications/cancelled', [sdk.CancelledNotificationSchema]],
  ['notifications/resources/updated', [sdk.ResourceUpdatedNotificationSchema]],
  ['notifications/tasks/status', [sdk.TaskStatusNotificationSchema]],
  ['notifications/elicitation/complete', [sdk.ElicitationCompleteNotificationSchema]],
  ['notifications/subscriptions/acknowledged', [sdk.SubscriptionsAcknowledgedNotificationSchema]],
]);

const ITEM_SCHEMAS: Record<ListKind, z.ZodType> = {
  // Rules of their own say more about these two.
  tools: sdk.ToolSchema.omit({ inputSchema: true, outputSchema: true }),
  resources: sdk.ResourceSchema,
  templates: sdk.ResourceTemplateSchema,
  prompts: sdk.PromptSchema,
};

const TYPE_NAMES: Partial<Record<string, string>> = { int: 'integer', record: 'object' };

export function messageFaults(method: string, message: JsonObject): Fault[] {
  const [schema] = METHOD_SCHEMAS.get(method) ?? [];
  return schema && isObject(message.params ?? {}) ? faultsAgainst(schema, message) : [];
}

/** Paths start at the response. */
export function resultFaults(
  method: string,
  result: JsonObject,
  version: string | undefined,
): Fault[] {
  const [, schema] = METHOD_SCHEMAS.get(method) ?? [];
  if (!schema || result.resultType === 'input_required' || createdTask(result)) return [];
  const kind = listKindOf(method);
  const items = kind && arrayAt(result, LISTS[kind].key) && { [LISTS[kind].key]: [] };
  return [
    ...faultsAgainst(schema, { ...result, ...items }),
    ...versionFaults(method, result, version),
  ].map((fault) => ({ ...fault, path: ['result', ...fault.path] }));
}

export function toolResultFaults(result: JsonObject): Fault[] {
  return faultsAgainst(sdk.CallToolResultSchema, result);
}

export function itemFaults(kind: ListKind, definition: Json): Fault[] {
  return faultsAgainst(ITEM_SCHEMAS[kind], definition);
}

function faultsAgainst(schema: z.ZodType, value: Json): Fault[] {
  const { error } = schema.safeParse(withPlainNumbers(value));
  return error ? explain(error.issues, [], value) : [];
}

function explain(issues: z.core.$ZodIssue[], base: string[], root: Json): Fault[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...issue.path.map(String)];
    const [keyword, value] = [issue.code, at(root, ...path)];
    // Here the SDK asks more than the specification does, or, for base64, another rule says why.
    if (keyword === 'custom' || keyword === 'invalid_format') return [];
    if (issue.code === 'invalid_union' && issue.errors.length > 0 && value !== undefined)
      return nearestBranch(issue.errors.map((branch) => explain(branch, path, root)));
    if (value === undefined) return { path, keyword, message: 'is required' };
    if (issue.code === 'invalid_type')
      return mismatchFault(
        path,
        keyword,
        withArticle(TYPE_NAMES[issue.expected] ?? issue.expected),
        value,
      );
    if (issue.code === 'invalid_value')
      return mismatchFault(
        path,
        keyword,
        issue.values.map((one) => JSON.stringify(one)).join(' or '),
        value,
      );
    return { path, keyword, message: `is not allowed (${issue.message})` };
  });
}

/** A wrong constant, such as a block's `type`, says that a branch was not the one meant. */
function nearestBranch(branches: Fault[][]): Fault[] {
  const constant = (faults: Fault[]): Fault | undefined =>
    faults.find(({ keyword }) => keyword === 'invalid_value');
  const [meant] = branches
    .filter((faults) => !constant(faults))
    .sort((a, b) => a.length - b.length);
  const first = constant(branches[0] ?? []);
  if (meant || !first) return meant ?? [];
  if (first.expected === undefined) return [first];
  const expected = [...new Set(branches.map((faults) => constant(faults)?.expected))].join(' or ');
  return [{ ...first, expected, message: first.message.replace(first.expected, () => expected) }];
}
