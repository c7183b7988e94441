import type { ComponentType } from 'react';
import { CheckCount } from '@/components/checks/check-count';
import { isReadOnly } from '@/components/content/read-only';
import type { Route } from '@/components/state/address';
import { ToolsPanel } from '@/components/tools/tools-panel';
import { lazyView, onDemand } from '@/components/ui/lazy-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { msg } from '@/lib/i18n/text';
import type { ListKind } from '@/lib/protocol/lists';
import { addressOf } from '@/lib/target/target';

export interface Panel {
  /** The value of `panel` in the URL. */
  id: string;
  title: string;
  /** `lazyView` keeps a panel's code out of the first screen. */
  View: ComponentType<{ connection: ConnectionState }>;
  /** Renders the number beside the title. */
  Count?: ComponentType<{ connection: ConnectionState }>;
  /** By default, a panel is offered once the server has answered a handshake. */
  isOffered?: (connection: ConnectionState) => boolean;
  /** By default, a panel is offered for every read-only trace. */
  isInTrace?: (trace: ConnectionState) => boolean;
}

export const DEFAULT_PANEL: Panel = {
  id: 'tools',
  title: msg`Tools`,
  View: ToolsPanel,
  Count: countOfLists('tools'),
};

const CONSOLE_PANEL: Panel = {
  id: 'console',
  title: msg`Console`,
  View: lazyView(async () => (await import('@/components/console/console-panel')).ConsolePanel),
  isOffered: ({ handshake, spec }) => handshake !== undefined || spec.handshake === false,
  isInTrace: () => false,
};

const HOST_CHAT_PANEL: Panel = {
  id: 'conversation',
  title: msg`Conversation`,
  View: onDemand(
    async () => (await import('@/components/host-chat/host-chat-panel')).HostChatPanel,
  ),
};

const TRACES_PANEL: Panel = {
  id: 'traces',
  title: msg`Traces`,
  View: lazyView(async () => (await import('@/components/traces/trace-list')).TracesPanel),
  isOffered: () => true,
};

const PANELS: Panel[] = [
  {
    id: 'server',
    title: msg`Server`,
    View: lazyView(async () => (await import('@/components/server/server-panel')).ServerPanel),
    isInTrace: ({ handshake }) => handshake !== undefined,
  },
  DEFAULT_PANEL,
  {
    id: 'resources',
    title: msg`Resources`,
    View: lazyView(
      async () => (await import('@/components/resources/resources-panel')).ResourcesPanel,
    ),
    Count: countOfLists('resources', 'templates'),
  },
  {
    id: 'prompts',
    title: msg`Prompts`,
    View: lazyView(async () => (await import('@/components/prompts/prompts-panel')).PromptsPanel),
    Count: countOfLists('prompts'),
  },
  {
    id: 'skills',
    title: msg`Skills`,
    View: onDemand(async () => (await import('@/components/skills/skills-panel')).SkillsPanel),
    Count: countOfLists('skills'),
    isOffered: ({ handshake }) => handshake?.offers.skills === true,
    // A modern host need not ask for the capabilities, so its trace may lack them.
    isInTrace: ({ handshake, lists }) =>
      handshake?.offers.skills === true || lists.skills.count > 0,
  },
  {
    id: 'chat',
    title: msg`Chat`,
    View: onDemand(async () => (await import('@/components/chat/chat-panel')).ChatPanel),
    isInTrace: ({ recording }) => recording?.hasConversations === true,
  },
  {
    id: 'checks',
    title: msg`Checks`,
    View: lazyView(async () => (await import('@/components/checks/checks-panel')).ChecksPanel),
    Count: CheckCount,
  },
  {
    id: 'evals',
    title: msg`Evals`,
    View: lazyView(async () => (await import('@/components/evals/evals-panel')).EvalsPanel),
    isInTrace: () => false,
  },
  CONSOLE_PANEL,
  {
    id: 'client',
    title: msg`Client`,
    View: lazyView(async () => (await import('@/components/client/client-panel')).ClientPanel),
    isOffered: () => true,
    isInTrace: () => false,
  },
  {
    id: 'authorization',
    title: msg`Authorization`,
    View: lazyView(
      async () =>
        (await import('@/components/authorization/authorization-panel')).AuthorizationPanel,
    ),
    isOffered: ({ spec }) => addressOf(spec) !== undefined,
    isInTrace: () => false,
  },
  TRACES_PANEL,
];

export function panelsOf(connection: ConnectionState): Panel[] {
  if (connection.recording?.isModelTap) return [HOST_CHAT_PANEL, TRACES_PANEL];
  if (isReadOnly(connection))
    return PANELS.filter(({ isInTrace }) => isInTrace?.(connection) ?? true);
  return PANELS.filter(
    ({ isOffered }) => isOffered?.(connection) ?? connection.handshake !== undefined,
  );
}

/** The panel that the route names, or else the one to land on. Undefined if none is offered. */
export function panelAt(connection: ConnectionState, route: Route): Panel | undefined {
  const panels = panelsOf(connection);
  return (
    panels.find(({ id }) => id === route.panel) ??
    [DEFAULT_PANEL, CONSOLE_PANEL, HOST_CHAT_PANEL].find((panel) => panels.includes(panel))
  );
}

function countOfLists(...kinds: ListKind[]): Panel['Count'] {
  return ({ connection: { lists } }) => {
    const asked = kinds.map((kind) => lists[kind]).filter(({ status }) => status !== 'unasked');
    const count = asked.reduce((sum, list) => sum + list.count, 0);
    if (count === 0 && asked.some(({ status }) => status === 'loading')) return '…';
    return count === 0 && asked.some(({ diagnosis }) => diagnosis)
      ? '!'
      : asked.length > 0 && count;
  };
}
