import * as sdk from '@modelcontextprotocol/core';
import * as z from 'zod';
import type { ListKind } from './lists';

/** Each method's message schema and result schema. A list's items are checked separately. */
export const METHOD_SCHEMAS = new Map<string, [message: z.ZodType, result?: z.ZodType]>([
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

export const ITEM_SCHEMAS: Record<ListKind, z.ZodType> = {
  // Other rules report these two keys in more detail.
  tools: sdk.ToolSchema.omit({ inputSchema: true, outputSchema: true }),
  resources: sdk.ResourceSchema,
  templates: sdk.ResourceTemplateSchema,
  // The SDK leaves out an argument's title, which the specification has.
  prompts: sdk.PromptSchema.extend({
    arguments: z
      .array(sdk.PromptArgumentSchema.extend({ title: z.string().optional() }))
      .optional(),
  }),
  // The rules for skills report each fault of an entry, with its own fix.
  skills: z.unknown(),
};

/** 2026-07-28 has no `elicitationId`, which the SDK's schema for all versions requires. */
export const MODERN_ELICITATION = z.object({
  params: z.union([
    sdk.ElicitRequestFormParamsSchema,
    sdk.ElicitRequestURLParamsSchema.omit({ elicitationId: true }),
  ]),
});
