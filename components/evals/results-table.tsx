import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import type { FileEntry } from '@/components/entries/file-entries';
import { goTo } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import type { Score } from '@/lib/bridge/eval-results';
import type { Tally } from '@/lib/evals/report';
import { t } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { formatCount, formatInteger } from '@/lib/text/units';
import { StatusBadge, TallyView } from './score-view';
import { isCurrent, type ScoreTable } from './scores';

const PAGE_SIZE = 50;
const MIN_COLUMN_REM = 9;
const CELL = 'border-b py-1 pr-1 pl-3.5 text-left font-normal';
const FLOW = 'flex flex-wrap items-baseline gap-x-2';

interface Props {
  entries: FileEntry[];
  table: ScoreTable;
}

/** Every case beside every model. In a list of more than one page, cases that did not pass come first. */
export function ResultsTable({ entries, table: { columns, rows } }: Props): ReactElement {
  const [shown, setShown] = useState(PAGE_SIZE);
  const hasFault = ({ key }: FileEntry): number =>
    Number(rows.get(key)?.some((score) => isCurrent(score) && score.status !== 'passed'));
  const ordered =
    entries.length > PAGE_SIZE ? entries.toSorted((a, b) => hasFault(b) - hasFault(a)) : entries;
  const washOf = (place: number): string => clsx(CELL, columns[place]?.isTuned && 'bg-warn-wash');
  const hasTuned = columns.some(({ isTuned }) => isTuned);
  return (
    <>
      <table
        aria-label={t`Eval results`}
        className="w-full shrink-0 table-fixed border-separate border-spacing-0"
        style={{ minWidth: `${(columns.length + 1) * MIN_COLUMN_REM}rem` }}
      >
        <thead className="sticky top-0 bg-page align-top">
          <tr>
            <th className={clsx(CELL, 'w-[18%] text-muted')}>{t`Case`}</th>
            {columns.map(({ label, isTuned }, place) => (
              <th key={place} className={washOf(place)}>
                <b className="font-semibold wrap-anywhere">
                  <Visible>{label}</Visible>
                </b>{' '}
                {hasTuned && (
                  <span className={clsx('block text-xs', isTuned ? 'text-warn' : 'text-muted')}>
                    {isTuned ? t`tuned, not the server’s own` : t`the server’s descriptions`}
                  </span>
                )}{' '}
                <Totals scores={[...rows.values()].map((row) => row[place])} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="align-baseline">
          {ordered.slice(0, shown).map(({ key, name, draft }) => (
            <tr key={key}>
              <th scope="row" className={CELL}>
                <button
                  className="code text-left wrap-anywhere text-accent hover:underline"
                  onClick={() => {
                    goTo({ item: key, tab: undefined });
                  }}
                >
                  <Visible>{excerpt(name, 80)}</Visible>
                </button>
                {draft && <span className="text-xs text-muted"> {t`unsaved`}</span>}
              </th>
              {rows.get(key)?.map((score, place, row) => (
                <td key={place} className={washOf(place)}>
                  {score ? (
                    <div className={FLOW}>
                      <StatusBadge scores={[score]} />{' '}
                      <Change before={row[place - 1]} after={score} />{' '}
                      <TallyView tally={score} isDim={!isCurrent(score)} />
                    </div>
                  ) : (
                    <span className="text-xs text-muted">{t`not run`}</span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {entries.length > shown && (
        <Button
          look="link"
          className="px-3.5 py-1"
          onClick={() => {
            setShown(shown + PAGE_SIZE);
          }}
        >
          {t`Show more of the other ${formatInteger(entries.length - shown)}`}
        </Button>
      )}
    </>
  );
}

/** Counts only current scores, but out of all cases, so that a partial run never looks complete. */
function Totals({ scores }: { scores: (Score | undefined)[] }): ReactElement | undefined {
  const current = scores.filter(isCurrent);
  if (current.length === 0) return undefined;
  const sum = (read: (score: Score) => number | undefined): number =>
    current.reduce((total, score) => total + (read(score) ?? 0), 0);
  const tally: Tally = {
    passed: sum(({ passed }) => passed),
    failed: sum(({ failed }) => failed),
    errors: sum(({ errors }) => errors),
    skipped: sum(({ skipped }) => skipped),
    ms: sum(({ ms }) => ms),
    tokens: current.some(({ tokens }) => tokens)
      ? { input: sum(({ tokens }) => tokens?.input), output: sum(({ tokens }) => tokens?.output) }
      : undefined,
  };
  const passedCases = sum(({ status }) => Number(status === 'passed'));
  return (
    <div className={clsx(FLOW, 'text-xs')}>
      <span>
        {t`${formatInteger(passedCases)} of ${formatCount(scores.length, 'case')} passed`}
      </span>{' '}
      <TallyView tally={tally} isDim />
    </div>
  );
}

/** How a tuned pass rate differs from the same model's with the server's descriptions. */
function Change({ before, after }: { before?: Score; after: Score }): ReactElement | undefined {
  if (!isCurrent(before) || !isCurrent(after) || before.model !== after.model) return undefined;
  const rateOf = ({ passed, failed }: Score): number => passed / (passed + failed);
  const change = rateOf(after) - rateOf(before);
  const [from, to] = [before.interval, after.interval];
  if (!change || !from || !to) return undefined;
  const direction = change > 0 ? t`▲ better` : t`▼ worse`;
  const mayBeChance = from[0] <= to[1] && to[0] <= from[1];
  return (
    <span
      className={clsx('text-xs', change > 0 ? 'text-good' : 'text-bad')}
      title={mayBeChance ? t`The intervals overlap. More runs would tell.` : undefined}
    >
      {mayBeChance ? t`${direction}, or chance` : direction}
    </span>
  );
}
