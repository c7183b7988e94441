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
  const [streamedTo, setStreamedTo] = useState<typeof ready>();
  const latestInput = useEffectEvent(() => input);
  useEffect(() => {
    if (!ready) return undefined;
    const whole = latestInput();
    const send = (part: JsonObject): void => {
      const params = { arguments: asHostsRead(part) as Record<string, unknown> };
      ready.session.ifReady((bridge) =>
        part === whole ? bridge.sendToolInput(params) : bridge.sendToolInputPartial(params),
      );
    };
    if (!isStreamed) {
      send(whole);
      return undefined;
    }
    const timers = [...partialInputs(whole), whole].map((part, step) =>
      setTimeout(() => {
        send(part);
        if (part === whole) setStreamedTo(ready);
      }, step * MS_BETWEEN_PARTS),
    );
    return () => {
      timers.forEach(clearTimeout);
    };
  }, [ready, isStreamed]);

  // Effects run in order, so an input that is not streamed has been sent by now.
  const hasInput = !isStreamed || streamedTo === ready;
  useEffect(() => {
    if (!ending || !hasInput) return;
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
