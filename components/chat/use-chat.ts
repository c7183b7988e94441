import { useMemo } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { useImitatedHost } from '@/components/model/host-select';
import { ask, useBridge } from '@/components/state/bridge';
import { useModels } from '@/components/state/models';
import { dispatch, showNotice } from '@/components/state/notices';
import { goTo } from '@/components/state/route';
import type { ChatSetup } from '@/lib/bridge/chat-contract';
import type { ConnectionState } from '@/lib/bridge/state';
import type { Part } from '@/lib/model/api';
import { serverKey, type ChatSettings } from './drafts';

export interface ChatActions {
  /** Resolves with whether the message was taken. */
  say: (parts: Part[], replaces?: number) => Promise<boolean>;
  resume: () => void;
}

/** This connection first, and then the others that are connected or restarting. */
export function useChatServers(home: ConnectionState): ConnectionState[] {
  const connections = useBridge((bridge) => bridge.connections);
  const others = connections.filter(
    (other) =>
      other.id !== home.id &&
      !isReadOnly(other) &&
      other.handshake &&
      (other.status === 'Connected' || other.status === 'Connecting'),
  );
  return [home, ...others];
}

export function isSwitchedOn(server: ConnectionState, { serversOff }: ChatSettings): boolean {
  return !serversOff.includes(serverKey(server));
}

/** Undefined while there is no model. */
export function useChatSetup(
  servers: ConnectionState[],
  settings: ChatSettings,
): ChatSetup | undefined {
  const { current: model } = useModels();
  const imitates = useImitatedHost()?.id;
  const { system, maxSteps, toolsOff } = settings;
  // Each change to any connection brings new objects, and must not render the conversation again.
  const offered = JSON.stringify(
    servers
      .filter((server) => isSwitchedOn(server, settings))
      .map((server) => ({ connection: server.id, without: toolsOff[serverKey(server)] ?? [] })),
  );
  return useMemo(
    () =>
      model && {
        model: { ...model, imitates },
        servers: JSON.parse(offered) as ChatSetup['servers'],
        system,
        maxSteps,
      },
    [model, imitates, offered, system, maxSteps],
  );
}

/** Without `conversation`, a message begins one. */
export function useChatActions(
  connection: string,
  conversation: number | undefined,
  setup: ChatSetup | undefined,
): ChatActions | undefined {
  return useMemo(
    () =>
      setup && {
        async say(parts, replaces) {
          try {
            const id = await ask('say', { connection, conversation, parts, replaces, setup });
            goTo({ item: String(id) }, { replace: true });
            return true;
          } catch (error) {
            showNotice(error);
            return false;
          }
        },
        resume() {
          if (conversation !== undefined)
            dispatch('resumeChat', { connection, conversation, setup });
        },
      },
    [connection, conversation, setup],
  );
}
