import clsx from 'clsx';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { RuleSources, SEVERITY_SIGNS, SEVERITY_TONES } from '@/components/content/problem-notes';
import { ask } from '@/components/state/bridge';
import { dispatch, showNotice } from '@/components/state/notices';
import { goToItem } from '@/components/state/route';
import { useProblemGroups, useProblemsOfRule } from '@/components/state/problems';
import { nameOfProblem, updateHistoryPane, useHistoryPane } from '@/components/state/history-pane';
import { Badge, TONES } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import { rich } from '@/components/ui/rich';
import { localize, t } from '@/lib/i18n/text';
import { localizedDetail, type Problem, type ProblemGroup } from '@/lib/problems/problem';
import { severityWord } from '@/lib/problems/severity-word';
import { excerpt } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';

const FIRST_SHOWN = 5;
const MORE_SHOWN = 100;

/** The number of current errors and warnings, for the tab's title. */
export function ProblemCount({ connection }: { connection: string }): ReactElement | null {
  const groups = useProblemGroups(connection)?.filter(
    ({ rule, isSilenced }) => !isSilenced && rule.severity !== 'hint',
  );
  if (!groups?.[0]) return null;
  return (
    <span className={TONES[SEVERITY_TONES[groups[0].rule.severity]]}>
      {formatInteger(groups.reduce((sum, { size }) => sum + size, 0))}
    </span>
  );
}

export function ProblemsTab({
  connection,
  silenced = [],
}: {
  connection: string;
  silenced: string[] | undefined;
}): ReactElement {
  const groups = useProblemGroups(connection)?.filter(({ isSilenced }) => !isSilenced);
  return (
    <>
      {groups?.map((group) => (
        <Group key={group.rule.id} connection={connection} group={group} />
      ))}
      {groups?.length === 0 && (
        <Hint>
          {t`No problems have been found in this run. Each list and each result is checked as it comes.`}
        </Hint>
      )}
      {silenced.map((rule) => (
        <p key={rule} className="flex gap-2 px-3.5 py-0.5 text-xs leading-5 text-muted">
          {rich`${(<span className="code">{rule}</span>)} is silenced.`}
          <Button
            look="link"
            aria-label={t`Unsilence ${rule}`}
            onClick={() => {
              dispatch('silence', { connection, rule, silenced: false });
            }}
          >
            {t`Unsilence`}
          </Button>
        </p>
      ))}
    </>
  );
}

function Group({
  connection,
  group: { rule, size },
}: {
  connection: string;
  group: ProblemGroup;
}): ReactElement {
  const { focus } = useHistoryPane(connection);
  const opensUnfolded = rule.severity !== 'hint' || focus?.rule.id === rule.id;
  const [shown = opensUnfolded ? FIRST_SHOWN : 0, setShown] = useState<number>();
  const problems = useProblemsOfRule(connection, rule.id, shown);
  const Chevron = shown > 0 ? ChevronDown : ChevronRight;
  return (
    <section aria-label={rule.id} className="shrink-0 border-b py-1">
      <div className="flex items-center gap-3 pr-3.5 pl-2">
        <button
          type="button"
          aria-expanded={shown > 0}
          className="mr-auto flex min-w-0 items-center gap-1.5"
          onClick={() => {
            setShown(shown > 0 ? 0 : FIRST_SHOWN);
          }}
        >
          <Chevron size={13} className="shrink-0 text-muted" />
          <span className={clsx('shrink-0 text-xs', TONES[SEVERITY_TONES[rule.severity]])}>
            {SEVERITY_SIGNS[rule.severity]} {severityWord(rule.severity)}
          </span>
          <span className="truncate font-semibold">{localize(rule.message)}</span>
          {size > 1 && <Badge>{formatInteger(size)}</Badge>}
        </button>
        <Button
          look="quiet"
          onClick={() => {
            updateHistoryPane(connection, { tab: 'History', filter: `problem:${rule.id}` });
          }}
        >
          {t`Show in History`}
        </Button>
        <Button
          look="quiet"
          onClick={() => {
            dispatch('silence', { connection, rule: rule.id, silenced: true });
          }}
        >
          {t`Silence`}
        </Button>
      </div>
      {shown > 0 && (
        <div className="px-3.5 pl-7 wrap-anywhere">
          {problems.map((problem, index) => (
            <Fragment key={index}>
              <ProblemLine connection={connection} problem={problem} />
              {problem.fix !== problems[index + 1]?.fix && (
                <p>
                  <span className="font-semibold text-good">{t`Fix`}</span> {localize(problem.fix)}
                </p>
              )}
            </Fragment>
          ))}
          {size > shown && (
            <Button
              look="link"
              onClick={() => {
                setShown(shown + MORE_SHOWN);
              }}
            >
              {t`Show more of the other ${formatInteger(size - shown)}`}
            </Button>
          )}
          <RuleSources rule={rule} />
        </div>
      )}
    </section>
  );
}

function ProblemLine({
  connection,
  problem,
}: {
  connection: string;
  problem: Problem;
}): ReactElement {
  const { item, count, from, row } = problem;
  const { focus } = useHistoryPane(connection);
  const showEvidence = async (): Promise<void> => {
    if (item) goToItem(item);
    const selected = await ask('row', { connection, index: row });
    updateHistoryPane(
      connection,
      {
        selected,
        focus: problem,
        part: from === selected.from ? undefined : 'Response',
      },
      { replace: item !== undefined },
    );
  };
  return (
    <button
      type="button"
      aria-current={focus?.row === row && nameOfProblem(focus) === nameOfProblem(problem)}
      className="-mx-1.5 block w-full rounded px-1.5 text-left hover:bg-shade aria-[current=true]:bg-selected"
      onClick={() => void showEvidence().catch(showNotice)}
    >
      {from === 'client' && <span className="text-muted">{t`Sent by the client:`} </span>}
      {item && <span className="code text-accent">{excerpt(item.address, 80)} </span>}
      {localizedDetail(problem)}
      {count > 1 && <span className="text-muted"> × {formatInteger(count)}</span>}
    </button>
  );
}
