import clsx from 'clsx';
import { Contrast } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { BreakpointsButton } from '@/components/intercept/intercepting';
import { useIsProxyReachable } from '@/components/state/connections';
import { dispatch } from '@/components/state/notices';
import { toggleTheme } from '@/components/state/theme';
import { Badge, TONES } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { rich } from '@/components/ui/rich';
import type { ConnectionState, WatchState } from '@/lib/bridge/state';
import { localize, msg, t, tAs } from '@/lib/i18n/text';
import { describeTarget } from '@/lib/target/target';
import { formatCount } from '@/lib/text/units';
import { LanguageMenu } from './language-menu';
import { PaletteButton } from './palette-button';
import { PingButton } from './ping-button';
import { ProtocolMenu } from './protocol-menu';
import { CONNECTION_LABELS, CONNECTION_TONES, ServerSwitcher } from './server-switcher';

interface Props {
  connection: ConnectionState | undefined;
  connections: ConnectionState[];
  /** The connect form is on screen, with a Connect button of its own. */
  hasForm: boolean;
}

export function TopBar({ connection, connections, hasForm }: Props): ReactElement {
  const status = connection?.status ?? 'Disconnected';
  const recording = connection?.recording;
  return (
    <header className="flex min-h-11 shrink-0 items-center gap-x-2.5 border-b px-3 max-sm:flex-wrap narrow:min-h-10 narrow:gap-x-1.5 narrow:px-2">
      <h1 className={clsx('shrink-0 font-semibold', connections.length > 0 && 'max-lg:sr-only')}>
        mcp-inspect
      </h1>
      {connections.length > 0 && (
        <ServerSwitcher connection={connection} connections={connections} />
      )}
      <span
        role="status"
        aria-label={t`Connection`}
        className={clsx(recording ? 'sr-only' : 'shrink-0', TONES[CONNECTION_TONES[status]])}
      >
        {localize(CONNECTION_LABELS[status])}
      </span>
      {!connection ? (
        <span className="mr-auto" />
      ) : recording ? (
        <TraceSummary connection={connection} {...recording} />
      ) : (
        <>
          <ServerSummary connection={connection}>
            <ProtocolMenu connection={connection} />
          </ServerSummary>
          <Actions connection={connection} hasForm={hasForm} />
        </>
      )}
      <BreakpointsButton />
      <PaletteButton connection={connection} connections={connections} />
      <LanguageMenu />
      <Button
        aria-label={t`Switch theme`}
        title={t`Switch between light and dark`}
        onClick={toggleTheme}
      >
        <Contrast size={14} />
      </Button>
    </header>
  );
}

const PHASES = {
  reading: msg`Reading the trace…`,
  live: msg`Live trace`,
  ended: msg`Trace, read-only`,
};

function TraceSummary({
  connection,
  phase,
  damagedLines,
}: { connection: ConnectionState } & NonNullable<ConnectionState['recording']>): ReactElement {
  const { handshake } = connection;
  return (
    <>
      <span className={clsx('shrink-0', TONES[phase === 'live' ? 'good' : 'neutral'])}>
        {localize(PHASES[phase])}
      </span>
      {damagedLines > 0 && (
        <Badge tone="warn">{tAs(
          'lines',
        )`${formatCount(damagedLines, 'damaged line')} skipped`}</Badge>
      )}
      <ServerSummary connection={connection}>
        {handshake && <Badge>{handshake.protocolVersion}</Badge>}
      </ServerSummary>
    </>
  );
}

function ServerSummary({
  connection: { handshake, spec, watch },
  children: protocol,
}: {
  connection: ConnectionState;
  children: ReactNode;
}): ReactElement {
  return (
    <>
      {handshake && (
        <span className="flex narrow:hidden">
          <Badge>{handshake.transport}</Badge>
        </span>
      )}
      {protocol}
      <span className="code max-w-max flex-1 truncate text-muted narrow:hidden">
        {handshake && describeTarget(spec.target)}
      </span>
      <span className="mr-auto flex min-w-0 shrink-[100] overflow-hidden">
        {watch && <WatchBadge watch={watch} />}
      </span>
    </>
  );
}

function WatchBadge({ watch: { files, fault, ignored } }: { watch: WatchState }): ReactElement {
  if (ignored) {
    return (
      <span
        className="flex"
        title={t`This file changed while the server was busy, so mcp-inspect assumes that the server wrote it. If you changed it, save it again.`}
      >
        <Badge tone="warn">{t`ignored ${ignored}`}</Badge>
      </span>
    );
  }
  const count = <span className="max-xl:sr-only"> {localize(formatCount(files, 'file'))}</span>;
  return (
    <span className={clsx('flex', !fault && 'max-md:sr-only')} title={localize(fault)}>
      <Badge tone={fault ? 'warn' : 'neutral'}>
        {fault ? rich`watching${count}, not all` : rich`watching${count}`}
      </Badge>
    </span>
  );
}

function Actions({
  connection,
  hasForm,
}: {
  connection: ConnectionState;
  hasForm: boolean;
}): ReactElement {
  const { id, status } = connection;
  const isLost = !useIsProxyReachable();
  const restart = (): void => {
    dispatch('restart', { connection: id });
  };
  return (
    <>
      <PingButton key={id} connection={connection} />
      <Button disabled={isLost} onClick={restart}>
        {t`Restart`}
      </Button>
      {status === 'Connected' || status === 'Connecting' ? (
        <Button
          onClick={() => {
            dispatch('disconnect', { connection: id });
          }}
        >
          {t`Disconnect`}
        </Button>
      ) : (
        !hasForm && (
          <Button look="primary" disabled={isLost} onClick={restart}>
            {t`Connect`}
          </Button>
        )
      )}
    </>
  );
}
