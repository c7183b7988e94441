import type { ReactElement } from 'react';
import { EventView } from '@/components/content/event-view';
import { ProblemNotes } from '@/components/content/problem-notes';
import { StatusLabel } from '@/components/content/status-label';
import { useProblemsOfRow } from '@/components/state/problems';
import { useRoutePart } from '@/components/state/route';
import { Hint } from '@/components/ui/hint';
import { Tabs } from '@/components/ui/tabs';
import { t } from '@/lib/i18n/text';
import type { Row } from '@/lib/session/rows';
import { formatDuration } from '@/lib/text/units';

export function SentMessage({
  connection,
  row,
}: {
  connection: string;
  row: Row | undefined;
}): ReactElement {
  return (
    <section aria-label={t`Answer`} className="flex min-h-0 flex-1 flex-col">
      {row ? (
        <Exchange connection={connection} row={row} />
      ) : (
        <Hint>{t`Send a message to see its answer.`}</Hint>
      )}
    </section>
  );
}

function Exchange({ connection, row }: { connection: string; row: Row }): ReactElement {
  const problems = useProblemsOfRow(connection, row.index);
  const tab = useRoutePart('result');
  const answer = row.answer ?? row.httpBody;
  return (
    <Tabs
      label={t`Parts of the exchange`}
      selection={tab}
      aside={
        <>
          <span className="code truncate">{row.method}</span>
          <StatusLabel status={row.status} />
          {row.duration !== undefined && (
            <span className="shrink-0 text-muted">{formatDuration(row.duration)}</span>
          )}
        </>
      }
      lead={
        <ProblemNotes
          problems={problems.filter(({ rule }) => rule.severity !== 'hint')}
          className="max-h-[50%] shrink-0 overflow-auto px-3.5 pt-2"
        />
      }
      tabs={[
        {
          id: 'Answer',
          title: t`Answer`,
          content:
            answer === undefined ? (
              <Hint>{whyNoAnswer(row)}</Hint>
            ) : (
              <EventView connection={connection} position={answer} />
            ),
        },
        {
          id: 'Raw',
          title: t`Raw`,
          content: (
            <>
              <EventView connection={connection} position={row.event} rawCaption={t`sent`} />
              <EventView connection={connection} position={answer} rawCaption={t`received`} />
            </>
          ),
        },
        {
          id: 'HTTP',
          title: 'HTTP',
          content: row.httpRequest !== undefined && (
            <>
              <EventView connection={connection} position={row.httpRequest} />
              <EventView connection={connection} position={row.httpResponse} />
            </>
          ),
        },
      ]}
    />
  );
}

function whyNoAnswer({ kind, status }: Row): string {
  if (status === 'cancelled') return t`Cancelled before the answer came.`;
  if (kind === 'request') return t`Sent. The server has not answered yet.`;
  if (kind === 'invalid') return t`Sent. The server has not answered; Server output may say why.`;
  return kind === 'notification'
    ? t`Sent. A notification gets no answer.`
    : t`Sent. A response gets no answer.`;
}
