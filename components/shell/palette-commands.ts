import { skipToken, useQueries, useQuery } from '@tanstack/react-query';
import { isReadOnly, wordingFor } from '@/components/content/read-only';
import { openBreakpoints } from '@/components/intercept/dialog-state';
import { ask } from '@/components/state/bridge';
import { readResource } from '@/components/state/calls';
import { dispatch } from '@/components/state/notices';
import { liveKey } from '@/components/state/query-client';
import { goTo, goToItem } from '@/components/state/route';
import { updateHistoryPane, HISTORY_PANE_TABS } from '@/components/state/history-pane';
import {
  openSaved,
  SAVED_SERVERS_QUERY,
  savedServerActions,
} from '@/components/state/saved-servers';
import { closeServer, goToServer, nameOfServer } from '@/components/state/servers';
import { toggleTheme } from '@/components/state/theme';
import { itemsQuery } from '@/components/state/trace-queries';
import { focusOnceShown } from '@/components/ui/focus';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg, t, tAs } from '@/lib/i18n/text';
import { localizedName } from '@/lib/protocol/items';
import { LIST_KINDS, type ListKind } from '@/lib/protocol/lists';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';
import { describeTarget } from '@/lib/target/target';
import { panelsOf } from './panels';
import { ping } from './ping-button';
import { CONNECTION_LABELS } from './server-switcher';

export interface PaletteScope {
  connection: ConnectionState | undefined;
  connections: ConnectionState[];
}

export interface PaletteCommand {
  id: string;
  name: string;
  about: string;
  kind: string;
  run: () => void;
}

/** Every palette command, in the order shown before anything is typed. */
export function useCommands({ connection, connections }: PaletteScope): PaletteCommand[] {
  const others = connections.filter(({ id }) => id !== connection?.id);
  const own = useItemCommands(connection ? [connection] : [], false);
  const elsewhere = useItemCommands(others, true);
  return [
    ...useCancelCommands(connection),
    ...own,
    ...(connection ? [...navigationCommands(connection), ...connectionCommands(connection)] : []),
    ...others.map(switchTo),
    ...useSavedServerCommands(),
    action('add-server', t`Add a server`, () => {
      goTo({ form: 'new' });
    }),
    action('breakpoints', t`Breakpoints`, openBreakpoints, t`pause and change calls`),
    action('theme', t`Switch theme`, toggleTheme, t`light or dark`),
    ...elsewhere,
  ];
}

function action(id: string, name: string, run: () => void, about = ''): PaletteCommand {
  return { id: `action ${id}`, kind: t`action`, name, about, run };
}

function panelCommand(id: string, title: string, run: () => void): PaletteCommand {
  return { id: `panel ${id}`, kind: t`panel`, name: localize(title), about: '', run };
}

const NOUNS: Record<ListKind, string> = {
  tools: msg`tool`,
  resources: msg`resource`,
  templates: msg`template`,
  prompts: msg`prompt`,
  skills: msg`skill`,
};

function useItemCommands(
  connections: ConnectionState[],
  showsServerName: boolean,
): PaletteCommand[] {
  const lists = connections.flatMap((owner) => LIST_KINDS.map((kind) => ({ owner, kind })));
  const results = useQueries({
    queries: lists.map(({ owner, kind }) => itemsQuery(owner.id, kind, owner.lists[kind].pages)),
  });
  return lists.flatMap(({ owner, kind }, list) => {
    const noun = localize(NOUNS[kind]);
    const label = showsServerName
      ? tAs('a server’s item')`${noun} of ${nameOfServer(owner)}`
      : noun;
    return (results[list]?.data ?? []).map(({ name, key, address, description = '' }, index) => ({
      id: `${owner.id} ${kind} ${index}`,
      name: localizedName({ name, address }),
      about: address === name ? description : address,
      kind: label,
      run() {
        goToItem({ kind, address: key }, owner.id);
        if ((kind === 'resources' || kind === 'skills') && owner.status === 'Connected')
          readResource(owner.id, key, address);
        focusOnceShown('[data-call] [role=tabpanel] :is(input, textarea, select)', '[data-run]');
      },
    }));
  });
}

function useCancelCommands(owner: ConnectionState | undefined): PaletteCommand[] {
  const connection = owner?.status === 'Connected' ? owner.id : undefined;
  const { data: subjects = [] } = useQuery({
    queryKey: [...liveKey(connection ?? ''), 'running'],
    queryFn: connection ? () => ask('runningSubjects', { connection }) : skipToken,
    gcTime: 0,
  });
  if (!connection) return [];
  return subjects.map((subject) => {
    const cancel = (): void => {
      dispatch('cancel', { connection, subject });
    };
    // A subject such as `tools:add` begins with the kind of its item.
    const name = subject.slice(subject.indexOf(':') + 1);
    return action(`cancel ${subject}`, t`Cancel ${name}`, cancel, t`running`);
  });
}

function navigationCommands(connection: ConnectionState): PaletteCommand[] {
  return [
    ...panelsOf(connection).map(({ id, title }) =>
      panelCommand(id, title, () => {
        goTo({ panel: id, item: undefined, form: undefined });
        focusOnceShown('[data-stage] :is(input, [role=textbox])');
      }),
    ),
    ...HISTORY_PANE_TABS.map(({ id: tab, title }) =>
      panelCommand(tab, title, () => {
        updateHistoryPane(connection.id, { tab });
        focusOnceShown('[role=tablist]:has([data-tab=History]) [aria-selected=true]');
      }),
    ),
    action('filter', t`Filter history`, () => {
      updateHistoryPane(connection.id, { tab: 'History' });
      focusOnceShown('[data-history-filter] input');
    }),
  ];
}

function connectionCommands(connection: ConnectionState): PaletteCommand[] {
  const { id, status } = connection;
  const isUp = status === 'Connected' || status === 'Connecting';
  const operationCommand = (name: string, operation: 'restart' | 'disconnect'): PaletteCommand =>
    action(operation, name, () => {
      dispatch(operation, { connection: id });
    });
  const close = action('close', localize(wordingFor(connection).close), () => {
    closeServer(connection);
  });
  if (isReadOnly(connection)) return [close];
  const pingCommand = action('ping', t`Ping`, () => {
    ping(connection);
  });
  return [
    ...(status === 'Connected' && connection.handshake ? [pingCommand] : []),
    operationCommand(isUp ? t`Restart` : t`Connect`, 'restart'),
    ...(isUp ? [operationCommand(t`Disconnect`, 'disconnect')] : []),
    action('edit', t`Edit or save this server`, () => {
      goTo({ form: 'edit' });
    }),
    ...savedServerActions(connection).map((saved) =>
      action(saved.id, saved.label, saved.run, saved.about),
    ),
    close,
    ...PROTOCOL_CHOICES.map((protocol) =>
      action(`protocol ${protocol}`, t`Use protocol ${protocol}`, () => {
        dispatch('switchProtocol', { connection: id, protocol });
      }),
    ),
  ];
}

function switchTo(other: ConnectionState): PaletteCommand {
  const run = (): void => {
    goToServer(other.id);
  };
  const about = localize(CONNECTION_LABELS[other.status]);
  return { id: other.id, kind: t`server`, name: nameOfServer(other), about, run };
}

/** Each entry shows the server's command or URL, because choosing the entry connects at once. */
function useSavedServerCommands(): PaletteCommand[] {
  const { data: servers = [] } = useQuery(SAVED_SERVERS_QUERY);
  return servers.flatMap((server) => {
    if (!('spec' in server)) return [];
    const open = (): void => {
      openSaved(server.name);
    };
    const about = describeTarget(server.spec.target);
    return {
      id: `saved ${server.name}`,
      kind: t`saved server`,
      name: server.name,
      about,
      run: open,
    };
  });
}
