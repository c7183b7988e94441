import { useState, type ReactElement } from 'react';
import { useCalls } from '@/components/state/calls';
import { sendFromConsole, setConsoleText, useConsoleText } from '@/components/state/console';
import { dispatch } from '@/components/state/notices';
import { useRowAt } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { ControlEnterButton } from '@/components/ui/control-enter-button';
import { JsonEditor } from '@/components/ui/json-editor';
import { useControlEnter } from '@/components/ui/shortcuts';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { CONSOLE_SUBJECT } from '@/lib/session/calls';
import { addressOf, withHandshake } from '@/lib/target/target';
import { SentMessage } from './sent-message';
import { TemplateSelect } from './template-select';

export function ConsolePanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, spec, status, handshake } = connection;
  const typed = useConsoleText(connection);
  const sent = useRowAt(id, connection.consoleRow);
  const isWaiting = useCalls(id, CONSOLE_SUBJECT)?.some(({ phase }) => phase === 'running');
  const [joinsLines, setJoinsLines] = useState(true);
  const isStdio = addressOf(spec) === undefined;
  const skipsHandshake = spec.handshake === false;
  const canSend = status === 'Connected' && typed !== '';
  const send = (): void => {
    if (!canSend) return;
    const text = isStdio && joinsLines ? typed.replace(/(?<![ \t])[ \t]*\n\s*/g, '') : typed;
    sendFromConsole(connection, typed, text);
  };
  useControlEnter(send);

  return (
    <SplitView id="console" size="55%" revealOn={sent && `${sent.index} ${sent.status}`}>
      <div className="flex min-h-0 flex-1 flex-col">
        <div className="shrink-0 space-y-1 border-b px-3.5 py-2.5">
          <div className="flex items-center justify-between gap-3">
            <h2 className="text-[15px] font-bold">{t`Console`}</h2>
            <TemplateSelect connection={connection} />
          </div>
          <p className="text-muted">
            {skipsHandshake
              ? t`No handshake was made. Send initialize and then notifications/initialized, or a request of 2026-07-28, which needs neither.`
              : t`Type a message, or start from a template. It is sent as typed, even if it is malformed.`}
          </p>
        </div>
        <JsonEditor
          label={t`Message to send`}
          text={typed}
          onChange={(text) => {
            setConsoleText(connection, text);
          }}
        />
        <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-3 border-t px-3.5 py-1">
          <ControlEnterButton label={t`Send`} disabled={!canSend} onClick={send} />
          {isWaiting && (
            <Button
              title={t`Cancels each request from the Console that has no answer yet.`}
              onClick={() => {
                dispatch('cancel', { connection: id, subject: CONSOLE_SUBJECT });
              }}
            >
              {t`Cancel`}
            </Button>
          )}
          {isStdio && (
            <span title={t`Over stdio, each line is a message of its own.`}>
              <Checkbox checked={joinsLines} onChange={setJoinsLines}>
                {t`As one line`}
              </Checkbox>
            </span>
          )}
          <Button
            className="ml-auto"
            onClick={() => {
              const next = withHandshake(spec, skipsHandshake, handshake?.transport);
              dispatch('restart', { connection: id, spec: next });
            }}
          >
            {skipsHandshake ? t`Reopen with a handshake` : t`Reopen with no handshake`}
          </Button>
        </div>
      </div>
      <SentMessage connection={id} row={sent} />
    </SplitView>
  );
}
