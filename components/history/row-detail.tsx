import { useMemo, type ReactElement } from 'react';
import { EventView } from '@/components/content/event-view';
import { InterceptionNotes } from '@/components/content/interception';
import { ProblemNotes } from '@/components/content/problem-notes';
import { useProblemsOfRow } from '@/components/state/problems';
import { updateHistoryPane, useHistoryPane } from '@/components/state/history-pane';
import { useRow } from '@/components/state/trace-queries';
import { Hint } from '@/components/ui/hint';
import { onDemand } from '@/components/ui/lazy-view';
import { Tabs } from '@/components/ui/tabs';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import type { JsonPath } from '@/lib/json/value';
import type { Problem } from '@/lib/problems/problem';
import { isOutput, type Row, type RowKind } from '@/lib/session/rows';
import { LinkedRows } from './linked-rows';
import { RowActions } from './row-actions';
import { RowComparison } from './row-comparison';

const WholeOutput = onDemand(async () => (await import('./whole-output')).WholeOutput);
const ModelRowDetail = onDemand(async () => (await import('./model-row-detail')).ModelRowDetail);

const FIRST_TAB_TITLES = {
  Request: () => t`Request`,
  Notification: () => t`Notification`,
  Response: () => t`Response`,
  Message: () => t`Message`,
  Text: () => t`Text`,
  Event: () => t`Event`,
};

const FIRST_TAB: Record<RowKind, keyof typeof FIRST_TAB_TITLES> = {
  request: 'Request',
  notification: 'Notification',
  response: 'Response',
  invalid: 'Message',
  stdout: 'Text',
  stderr: 'Text',
  http: 'Text',
  lifecycle: 'Event',
  model: 'Request',
  chat: 'Message',
  view: 'Message',
};

export function RowDetail({
  connection,
  row: selected,
}: {
  connection: ConnectionState;
  row: Row;
}): ReactElement {
  const { id } = connection;
  const row = useRow(id, selected);
  const { tab, focus, part, pinned } = useHistoryPane(id);
  const problems = useProblemsOfRow(id, row.index);
  const [ownMarks, answerMarks] = useMemo(() => {
    const shown = focus ? [focus] : problems.filter(({ rule }) => rule.severity !== 'hint');
    return [
      shown.filter(({ from }) => from === row.from),
      shown.filter(({ from }) => from !== row.from),
    ].map(pathsOf);
  }, [focus, problems, row.from]);

  const show = (position: number | undefined, rawCaption?: string): ReactElement => (
    <EventView connection={id} position={position} rawCaption={rawCaption} />
  );
  // The other tabs list lines one by one, so there a row is only its own line.
  const showsWholeOutput = isOutput(row.kind) && tab === 'History';
  const delivered: { request?: number; response?: number } = Object.fromEntries(
    row.interceptions?.map(({ side, delivered }) => [side, delivered]) ?? [],
  );
  const hasText = row.event !== row.httpRequest;
  const [ownCaption, answerCaption] =
    row.from === 'client' ? [t`sent`, t`received`] : [t`received`, t`sent`];
  const response =
    row.answer === undefined ? (
      <Hint>
        {row.status === 'pending' ? t`There is no response yet.` : t`There is no response.`}
      </Hint>
    ) : (
      <EventView connection={id} position={row.answer} marks={answerMarks} />
    );
  // A focused problem and the hints about a list are left to the Problems tab.
  const notes = focus ? [] : problems.filter(({ list, rule }) => !list || rule.severity !== 'hint');

  const frame = {
    label: t`Parts of the selected row`,
    selection: [
      part,
      (chosen: string) => {
        updateHistoryPane(id, { part: chosen });
      },
    ] satisfies [unknown, unknown],
    aside: <RowActions connection={connection} row={row} />,
  };
  const links = part !== 'Compare' &&
    (row.kind === 'model' || (row.id !== '' && row.kind !== 'response')) && (
      <LinkedRows connection={id} row={row} />
    );
  const comparison = {
    id: 'Compare',
    title: t`Compare`,
    content: pinned && <RowComparison connection={id} pinned={pinned} row={row} />,
  };
  if (row.kind === 'model')
    return <ModelRowDetail {...frame} connection={id} row={row} lead={links} tabs={[comparison]} />;

  const first = FIRST_TAB[row.kind];
  const hasResponse =
    row.kind === 'request' || row.status === 'pending' || row.answer !== undefined;
  return (
    <Tabs
      {...frame}
      lead={
        part !== 'Compare' && (
          <>
            {links}
            <InterceptionNotes row={row} className="shrink-0 px-3.5 pt-2" />
            {row.method === 'server/discover' && ['error', 'failed'].includes(row.status) && (
              <p className="shrink-0 px-3.5 pt-2 text-muted">
                {t`This asks whether the server speaks 2026-07-28. An older server refuses it, and that is not a problem.`}
              </p>
            )}
            <ProblemNotes
              problems={notes}
              isBrief
              className="max-h-[50%] shrink-0 overflow-auto px-3.5 pt-2"
            />
          </>
        )
      }
      tabs={[
        {
          id: first,
          title: FIRST_TAB_TITLES[first](),
          content: showsWholeOutput ? (
            <WholeOutput key={row.index} connection={id} row={row} />
          ) : (
            hasText && <EventView connection={id} position={row.event} marks={ownMarks} />
          ),
        },
        { id: 'Response', title: t`Response`, content: hasResponse && response },
        {
          id: 'Edited request',
          title: t`Edited request`,
          content: delivered.request !== undefined && show(delivered.request),
        },
        {
          id: 'Delivered response',
          title: t`Delivered response`,
          content: delivered.response !== undefined && show(delivered.response),
        },
        {
          id: 'Raw',
          title: t`Raw`,
          content: hasText &&
            !['lifecycle', 'chat'].includes(row.kind) &&
            !(showsWholeOutput && row.burst) && (
              <>
                {show(row.event, ownCaption)}
                {show(delivered.request, t`delivered in place of the request`)}
                {show(row.answer, answerCaption)}
                {show(delivered.response, t`delivered in place of the response`)}
              </>
            ),
        },
        {
          id: 'HTTP',
          title: 'HTTP',
          content: row.httpRequest !== undefined && (
            <>
              {show(row.httpRequest)}
              {show(row.httpResponse)}
              {show(row.httpBody)}
            </>
          ),
        },
        comparison,
      ]}
    />
  );
}

function pathsOf(problems: Problem[]): JsonPath[] {
  return problems.flatMap(({ path }) => (path ? [path] : []));
}
