import { useCallback, useMemo } from 'react';
import * as z from 'zod';
import type { ViewOutput } from '@/components/app-view/view-session';
import { currentDraft, draftKey, saveDraft, useDraft } from '@/components/state/drafts';
import type { ConnectionState } from '@/lib/bridge/state';
import { partsOfViewOutput } from '@/lib/chat/result-parts';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { DEFAULT_MAX_STEPS, MAX_STEPS } from '@/lib/limits';
import { imagesOf, textOf } from '@/lib/model/writing';
import { describeTarget } from '@/lib/target/target';
import { partSchema } from '@/lib/trace/format';

const settingsSchema = z
  .object({
    system: z.string().catch(''),
    maxSteps: z.int().min(1).max(MAX_STEPS).catch(DEFAULT_MAX_STEPS),
    /** What is switched off. A server is named by `serverKey`, so that the choice outlasts a restart. */
    serversOff: z.array(z.string()).catch([]),
    toolsOff: z.record(z.string(), z.array(z.string())).catch({}),
  })
  .prefault({ system: '', maxSteps: DEFAULT_MAX_STEPS, serversOff: [], toolsOff: {} });

const attachmentsSchema = z
  .array(
    z.object({
      label: z.string(),
      /** The label of what a view says is ours. Any other is a name that the server gave. */
      isFromView: z.boolean().optional(),
      parts: z.array(partSchema),
    }),
  )
  .catch([]);

const textSchema = z.string().catch('');

export type ChatSettings = z.infer<typeof settingsSchema>;
export type Attachment = z.infer<typeof attachmentsSchema>[number];

/** A value, and a function that changes the value as it is at that moment. */
export type Stored<Value> = [Value, (change: (current: Value) => Value) => void];

export function serverKey({ spec, saved }: ConnectionState): string {
  return saved?.name ?? describeTarget(spec.target);
}

export function useChatSettings(connection: ConnectionState): Stored<ChatSettings> {
  return useStored(draftKey(connection, 'chat settings'), settingsSchema);
}

export function useMessageText(connection: ConnectionState): Stored<string> {
  return useStored(textKey(connection), textSchema);
}

export function useAttachments(connection: ConnectionState): Stored<Attachment[]> {
  return useStored(attachmentsKey(connection), attachmentsSchema);
}

/** Puts what a view says to the model into the next message, which the user sends or not. */
export function useViewOutputs(
  connection: ConnectionState,
): (tool: string, output: ViewOutput) => void {
  const [text, attachments] = [textKey(connection), attachmentsKey(connection)];
  return useCallback(
    (tool, output) => {
      if (output.kind === 'link') return;
      const parts = partsOfViewOutput(output.result);
      const label =
        output.kind === 'message'
          ? msg`message from the view of ${tool}`
          : msg`context from the view of ${tool}`;
      const isTyped =
        output.kind === 'message' && !read(textSchema, currentDraft(text)?.json).trim();
      const attached = isTyped ? imagesOf(parts) : parts;
      if (isTyped) change(text, textSchema, () => textOf(parts));
      change(attachments, attachmentsSchema, (all) => [
        ...all.filter((other) => other.label !== label),
        ...(attached.length > 0 ? [{ label, isFromView: true, parts: attached }] : []),
      ]);
    },
    [text, attachments],
  );
}

function textKey(connection: ConnectionState): string {
  return draftKey(connection, 'chat message');
}

/** A resource may be private, so it is kept only for this tab and this connection. */
function attachmentsKey({ id }: ConnectionState): string {
  return `mcp-inspect.attachments:${id}`;
}

function useStored<Value>(key: string, schema: z.ZodType<Value>): Stored<Value> {
  const json = useDraft(key)?.json;
  return useMemo(
    () => [
      read(schema, json),
      (edit) => {
        change(key, schema, edit);
      },
    ],
    [key, json, schema],
  );
}

function read<Value>(schema: z.ZodType<Value>, json = ''): Value {
  return schema.parse(tryParseJson(json));
}

function change<Value>(
  key: string,
  schema: z.ZodType<Value>,
  edit: (current: Value) => Value,
): void {
  saveDraft(key, { json: JSON.stringify(edit(read(schema, currentDraft(key)?.json))) });
}
