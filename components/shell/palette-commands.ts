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
import { t } from '@/lib/i18n/text';
import { LIST_KINDS, LISTS } from '@/lib/protocol/lists';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';
import { describeTarget } from '@/lib/target/target';
import { panelsOf } from './panels';
import { ping } from './ping-button';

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
    command('action', t`Add a server`, () => {
      goTo({ form: 'new' });
    }),
    command('action', 'Breakpoints', openBreakpoints, t`pause and change calls`),
    command('action', t`Switch theme`, toggleTheme, t`light or dark`),
    ...elsewhere,
  ];
}

function command(kind: string, name: string, run: () => void, about = ''): PaletteCommand {
  return { id: `${kind} ${name}`, kind, name, about, run };
}

function useItemCommands(
  connections: ConnectionState[],
  showsServerName: boolean,
): PaletteCommand[] {
  const lists = connections.flatMap((owner) => LIST_KINDS.map((kind) => ({ owner, kind })));
  const results = useQueries({
    queries: lists.map(({ owner, kind }) => itemsQuery(owner.id, kind, owner.lists[kind].pages)),
  });
  return lists.flatMap(({ owner, kind }, list) =>
    (results[list]?.data ?? []).map(({ name, key, address, description = '' }, index) => ({
      id: `${owner.id} ${kind} ${index}`,
      name,
      about: address === name ? description : address,
      kind: LISTS[kind].noun + (showsServerName ? ` ${t`of ${nameOfServer(owner)}`}` : ''),
      run() {
        goToItem({ kind, address: key }, owner.id);
        if ((kind === 'resources' || kind === 'skills') && owner.status === 'Connected')
          readResource(owner.id, key, address);
        focusOnceShown(t`[data-call] [role=tabpanel] :is(input, textarea, select)`, '[data-run]');
      },
    })),
  );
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
    return { ...command('action', t`Cancel ${name}`, cancel, 'running'), id: t`cancel ${subject}` };
  });
}

function navigationCommands(connection: ConnectionState): PaletteCommand[] {
  return [
    ...panelsOf(connection).map(({ id, title }) =>
      command('panel', title, () => {
        goTo({ panel: id, item: undefined, form: undefined });
        focusOnceShown('[data-stage] :is(input, [role=textbox])');
      }),
    ),
    ...HISTORY_PANE_TABS.map((tab) =>
      command('panel', tab, () => {
        updateHistoryPane(connection.id, { tab });
        focusOnceShown('[aria-label=Records] [aria-selected=true]');
      }),
    ),
    command('action', t`Filter history`, () => {
      updateHistoryPane(connection.id, { tab: 'History' });
      focusOnceShown('[data-history-filter] input');
    }),
  ];
}

function connectionCommands(connection: ConnectionState): PaletteCommand[] {
  const { id, status } = connection;
  const isUp = status === 'Connected' || status === 'Connecting';
  const operationCommand = (name: string, operation: 'restart' | 'disconnect'): PaletteCommand =>
    command('action', name, () => {
      dispatch(operation, { connection: id });
    });
  const close = command('action', wordingFor(connection).close, () => {
    closeServer(connection);
  });
  if (isReadOnly(connection)) return [close];
  const pingCommand = command('action', 'Ping', () => {
    ping(connection);
  });
  return [
    ...(status === 'Connected' && connection.handshake ? [pingCommand] : []),
    operationCommand(isUp ? 'Restart' : 'Connect', 'restart'),
    ...(isUp ? [operationCommand('Disconnect', 'disconnect')] : []),
    command('action', t`Edit or save this server`, () => {
      goTo({ form: 'edit' });
    }),
    ...savedServerActions(connection).map(({ label, run, about }) =>
      command('action', label, run, about),
    ),
    close,
    ...PROTOCOL_CHOICES.map((protocol) =>
      command('action', t`Use protocol ${protocol}`, () => {
        dispatch('switchProtocol', { connection: id, protocol });
      }),
    ),
  ];
}

function switchTo(other: ConnectionState): PaletteCommand {
  const run = (): void => {
    goToServer(other.id);
  };
  return { ...command('server', nameOfServer(other), run, other.status), id: other.id };
}

/** Each entry shows the server's command or URL, because choosing the entry connects at once. */
function useSavedServerCommands(): PaletteCommand[] {
  const { data: servers = [] } = useQuery(SAVED_SERVERS_QUERY);
  return servers.flatMap((server) => {
    if (!('spec' in server)) return [];
    const open = (): void => {
      openSaved(server.name);
    };
    return command(t`saved server`, server.name, open, describeTarget(server.spec.target));
  });
}
