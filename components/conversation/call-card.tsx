import clsx from 'clsx';
import { use, type ReactElement } from 'react';
import { InterceptionNotes } from '@/components/content/interception';
import { ProblemNotes } from '@/components/content/problem-notes';
import { useRowOfEvent } from '@/components/state/conversation';
import { updateHistoryPane } from '@/components/state/history-pane';
import { useProblemsOfRow } from '@/components/state/problems';
import { goTo } from '@/components/state/route';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import type { CallPlace } from '@/lib/bridge/chat-contract';
import type { ChatCall } from '@/lib/chat/state';
import { localize, t, tAs } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { argumentsOf } from '@/lib/model/writing';
import { formatDuration } from '@/lib/text/units';
import { CallApp } from './call-app';
import { CallApproval } from './call-approval';
import { mistakeLabel, outcomeBadge, stageBadge, type CallStage } from './call-labels';
import { CardLine } from './card-line';
import { Controls } from './controls';
import { FoldedText, PartsView } from './parts-view';
import { RunningCall } from './running-call';

interface Props {
  connection: string;
  call: ChatCall;
  place: CallPlace;
  stage: CallStage;
  /** Whether the call belongs to the latest question. */
  isRecent: boolean;
}

export function CallCard({ connection, call, place, stage, isRecent }: Props): ReactElement {
  const { name, namespace, wrapper, tool, mistakes, result } = call;
  const { decide, notesOf } = use(Controls);
  const server = tool?.connection ?? connection;
  const row = useRowOfEvent(server, result?.frame);
  const problems = useProblemsOfRow(server, row?.severity && row.index);
  const [label, tone] = result ? outcomeBadge(result) : stageBadge(stage);
  const isAsking = !result && stage === 'asking';
  const showRow = (): void => {
    goTo({ server, ...(server !== connection && { panel: 'tools', item: tool?.name }) });
    updateHistoryPane(server, { tab: 'History', selected: row, focus: undefined });
  };
  return (
    <div
      role="group"
      data-waiting={isAsking || undefined}
      aria-label={t`Call to ${name}`}
      className={clsx('rounded-md border', isAsking && 'border-accent')}
    >
      <header className="flex flex-wrap items-baseline gap-x-2 rounded-t-md border-b bg-shade px-2.5 py-1">
        <span className="code min-w-0 truncate font-semibold">
          <Visible>{name}</Visible>
        </span>
        {(namespace ?? wrapper) !== undefined && (
          <span className="min-w-0 truncate text-[11px] text-muted">
            <Visible>{routeOf(call)}</Visible>
          </span>
        )}
        {tool && (tool.name !== name || tool.connection) && (
          <span className="min-w-0 truncate text-[11px] text-muted">
            <Visible>
              {tool.name === name
                ? tAs('a server’s tool')`of ${tool.server}`
                : tAs('a server’s tool')`${tool.name} of ${tool.server}`}
            </Visible>
          </span>
        )}
        <Badge tone={tone}>{label}</Badge>
        <span className="mr-auto text-[11px] text-muted">
          {result?.durationMs !== undefined && formatDuration(result.durationMs)}
        </span>
        {row && (
          <Button look="quiet" onClick={showRow}>
            {t`Show in History`}
          </Button>
        )}
      </header>
      <div className="space-y-1.5 px-2.5 py-1.5">
        <CardLine label={t`The model’s arguments`}>
          <FoldedText text={stage === 'writing' ? call.arguments : readableArguments(call)} />
          {mistakes.map(({ kind, message }, index) => (
            <p key={index} className="text-xs leading-5 wrap-anywhere text-warn">
              <Badge tone="warn">{mistakeLabel(kind)}</Badge> <Visible>{localize(message)}</Visible>
            </p>
          ))}
        </CardLine>
        {result?.edited !== undefined && (
          <CardLine label={t`Your arguments`}>
            <FoldedText text={result.edited} />
          </CardLine>
        )}
        {notesOf?.(call, place)}
        {result && (
          <CardLine label={t`Handed to the model`}>
            <PartsView parts={result.parts} />
            {result.parts.length === 0 && (
              <span className="text-xs text-muted">{t`No content`}</span>
            )}
          </CardLine>
        )}
        {!result && stage === 'running' && tool && (
          <RunningCall
            server={server}
            tool={tool.name}
            parent={server === connection ? place.request : undefined}
          />
        )}
        {row && <InterceptionNotes row={row} className="text-xs" />}
        <ProblemNotes problems={problems} isBrief />
        {row && <CallApp server={server} call={call} row={row} isRecent={isRecent} />}
        {isAsking && decide && (
          <CallApproval
            call={call}
            decide={(decision) => {
              decide(place, decision);
            }}
          />
        )}
      </div>
    </div>
  );
}

function routeOf({ namespace, wrapper }: ChatCall): string {
  return [
    namespace && tAs('a call’s route')`in ${namespace}`,
    wrapper && tAs('a call’s route')`through ${wrapper}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Some providers escape all but ASCII, and nobody should approve a call that they cannot read. */
function readableArguments(call: ChatCall): string {
  const value = /^\s*$|\\u/.test(call.arguments) && argumentsOf(call);
  return value ? stringifyJson(value) : call.arguments;
}
