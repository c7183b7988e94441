import { useMemo } from 'react';
import * as z from 'zod';
import { currentDraft, draftKey, saveDraft, useDraft } from '@/components/state/drafts';
import type { ConnectionState } from '@/lib/bridge/state';
import { tryParseJson } from '@/lib/json/text';
import { DEFAULT_MAX_STEPS, MAX_STEPS } from '@/lib/limits';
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
  .array(z.object({ label: z.string(), parts: z.array(partSchema) }))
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
  return useStored(draftKey(connection, 'chat message'), textSchema);
}

/** A resource may be private, so it is kept only for this tab and this connection. */
export function useAttachments({ id }: ConnectionState): Stored<Attachment[]> {
  return useStored(`mcp-inspect.attachments:${id}`, attachmentsSchema);
}

function useStored<Value>(key: string, schema: z.ZodType<Value>): Stored<Value> {
  const json = useDraft(key)?.json;
  return useMemo(() => {
    const read = (text = ''): Value => schema.parse(tryParseJson(text));
    return [
      read(json),
      (change) => {
        saveDraft(key, { json: JSON.stringify(change(read(currentDraft(key)?.json))) });
      },
    ];
  }, [key, json, schema]);
}
