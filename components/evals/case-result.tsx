import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { numberIn } from '@/components/state/address';
import { useScoreDetail } from '@/components/state/evals';
import { goTo, useRoute } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { onDemand } from '@/components/ui/lazy-view';
import { Visible } from '@/components/ui/visible';
import type { Score } from '@/lib/bridge/eval-results';
import { localize, msg, t } from '@/lib/i18n/text';
import { formatCount } from '@/lib/text/units';
import { RunGroupView } from './run-group-view';
import { StatusBadge, TallyView } from './score-view';
import type { Column } from './scores';

const ConversationView = onDemand(
  async () => (await import('@/components/conversation/conversation-view')).ConversationView,
);

const OUTDATED = {
  server: msg`The server has restarted, stopped or changed its tools since these runs.`,
  tuning: msg`The tuned descriptions have changed since these runs.`,
  case: msg`The case has changed since these runs.`,
};

interface Props {
  connection: string;
  columns: Column[];
  scores: (Score | undefined)[];
  /** Shown beside the heading. */
  actions: ReactNode;
  /** What to do next if there is no result. */
  hint: string;
}

/** One case's results with each model, or the conversation of one of its runs. */
export function CaseResult({ connection, columns, scores, actions, hint }: Props): ReactElement {
  const { run, result } = useRoute(['run', 'result']);
  const conversation = numberIn(run);
  return (
    <section aria-label={t`Result`} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-9 shrink-0 items-center gap-2 px-3.5">
        <h2 className="mr-auto font-semibold">
          {conversation === undefined ? t`Result` : t`Conversation`}
          {result === 'tuned' && (
            <span className="text-warn"> {t`tuned, not the server’s own`}</span>
          )}
        </h2>
        {conversation === undefined ? (
          actions
        ) : (
          <Button
            look="small"
            onClick={() => {
              goTo({ run: undefined, result: undefined });
            }}
          >
            {t`Back to the result`}
          </Button>
        )}
      </div>
      {conversation !== undefined ? (
        <ErrorBoundary key={conversation}>
          <ConversationView connection={connection} conversation={conversation} />
        </ErrorBoundary>
      ) : scores.some(Boolean) ? (
        <div tabIndex={0} className="overflow-auto">
          {columns.map(({ label }, place) => {
            const score = scores[place];
            return score && <ModelResult key={score.serial} {...{ connection, label, score }} />;
          })}
        </div>
      ) : (
        <Hint>{hint}</Hint>
      )}
    </section>
  );
}

function ModelResult(props: { connection: string; label: string; score: Score }): ReactElement {
  const { connection, label, score } = props;
  const { status, isTuned, outdatedBy } = score;
  const detail = useScoreDetail(connection, score);
  const { groups = [], ungrouped = 0, invalid = [], tuning = [], passRate = 1 } = detail ?? {};
  return (
    <div className={clsx('space-y-2 border-t px-3.5 py-2', isTuned && 'bg-warn-wash')}>
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h3 className="font-semibold wrap-anywhere">
          <Visible>{label}</Visible>
          {isTuned && <span className="text-warn"> {t`tuned, not the server’s own`}</span>}
        </h3>
        <StatusBadge scores={[score]} />
        <TallyView tally={score} isDim={outdatedBy !== undefined} />
        {passRate < 1 && (
          <span className="text-xs text-muted">
            {t`needs ${Number((passRate * 100).toFixed(2))}%`}
          </span>
        )}
      </div>
      {outdatedBy && <p className="text-muted">{t`${OUTDATED[outdatedBy]} Run the case again.`}</p>}
      {status === 'running' && groups.length === 0 && (
        <p className="text-muted">{t`Waiting for the model…`}</p>
      )}
      {invalid.length > 0 && (
        <Callout tone="bad" title={t`The case does not fit this server, so it was not run.`}>
          {invalid.map((reason) => (
            <p key={reason}>
              <Visible>{localize(reason)}</Visible>
            </p>
          ))}
        </Callout>
      )}
      {groups.map((group) => (
        <RunGroupView key={group.verdict.conversation} group={group} tuning={tuning} />
      ))}
      {ungrouped > 0 && (
        <p className="text-muted">
          {t`${formatCount(ungrouped, 'more run')} ended in other ways. History has them all.`}
        </p>
      )}
    </div>
  );
}
