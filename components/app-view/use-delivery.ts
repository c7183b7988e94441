import type { McpUiToolResultNotification } from '@modelcontextprotocol/ext-apps/app-bridge';
import { useEffect, useEffectEvent, useState } from 'react';
import { partialInputs } from '@/lib/apps/partial-input';
import type { ConnectionState } from '@/lib/bridge/state';
import { stringifyJson } from '@/lib/json/text';
import type { Json, JsonObject } from '@/lib/json/value';
import type { ViewState } from './use-view-session';

const MS_BETWEEN_PARTS = 150;

/** How a call ended: with a result, which may be a tool's error, or with the reason why it has none. */
export type CallEnding = { result: Json } | { reason: string };

export interface Delivery {
  input: JsonObject;
  /** Undefined while the call is running. */
  ending: CallEnding | undefined;
  /** Whether the input first arrives in parts, as it does while a model writes it. */
  isStreamed: boolean;
}

/** Gives a view that is ready its input, then each ending, and tells it of changed lists. */
export function useDelivery(
  ready: ViewState['ready'],
  { input, ending, isStreamed }: Delivery,
  { tools, resources }: ConnectionState['lists'],
): void {
  const [hasInput, setHasInput] = useState<typeof ready>();
  const inputs = useEffectEvent(() => ({ input, parts: isStreamed ? partialInputs(input) : [] }));
  useEffect(() => {
    if (!ready) return undefined;
    const { input: whole, parts } = inputs();
    const timers = [...parts, whole].map((part, step) =>
      setTimeout(() => {
        const params = { arguments: asHostsRead(part) as Record<string, unknown> };
        ready.session.ifReady((bridge) =>
          part === whole ? bridge.sendToolInput(params) : bridge.sendToolInputPartial(params),
        );
        if (part === whole) setHasInput(ready);
      }, step * MS_BETWEEN_PARTS),
    );
    return () => {
      timers.forEach(clearTimeout);
    };
  }, [ready]);

  useEffect(() => {
    if (!ending || hasInput !== ready) return;
    ready?.session.ifReady((bridge) =>
      'reason' in ending
        ? bridge.sendToolCancelled(ending)
        : bridge.sendToolResult(
            asHostsRead(ending.result) as McpUiToolResultNotification['params'],
          ),
    );
  }, [ready, hasInput, ending]);

  const tellOf = useEffectEvent((list: 'tools' | 'resources') => {
    ready?.session.ifReady((bridge) =>
      list === 'tools' ? bridge.sendToolListChanged() : bridge.sendResourceListChanged(),
    );
  });
  const [toolsRead, resourcesRead] = [tools.pages[0]?.event, resources.pages[0]?.event];
  useEffect(() => {
    tellOf('tools');
  }, [toolsRead]);
  useEffect(() => {
    tellOf('resources');
  }, [resourcesRead]);
}

/** A posted message holds numbers as doubles, so a long integer loses digits here as in any host. */
function asHostsRead(value: Json): unknown {
  return JSON.parse(stringifyJson(value));
}
