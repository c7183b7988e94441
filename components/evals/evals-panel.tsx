import { useMemo, type ReactElement } from 'react';
import { Pending } from '@/components/content/pending';
import { entriesOf, NEW_KEYS } from '@/components/entries/file-entries';
import { UnreadableFile } from '@/components/entries/unreadable-file';
import { NoModel } from '@/components/model/no-model';
import { evalsFile, useEvalDrafts, useEvalResults, useEvals } from '@/components/state/evals';
import { dispatch, showNotice } from '@/components/state/notices';
import { goTo, useRoute, useRoutePart } from '@/components/state/route';
import { useItems } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import { rich } from '@/components/ui/rich';
import { Tabs } from '@/components/ui/tabs';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { CasesView } from './cases-view';
import { ResultsTable } from './results-table';
import { RunSettings } from './run-settings';
import { RunProgress, Troubles } from './run-status';
import { scoreTable } from './scores';
import { TuneDialog } from './tune-dialog';
import { startTuning, useTuningDialog } from './tuning';
import { TuningBar } from './tuning-bar';
import { useRunning } from './use-running';

export function EvalsPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id } = connection;
  const listing = useEvals();
  const drafts = useEvalDrafts();
  const results = useEvalResults(id);
  const tools = useItems(connection, 'tools');
  const { item } = useRoute();
  const tab = useRoutePart('tab');
  const { target } = useTuningDialog();
  const { progress, tuning = [], troubles = [] } = results ?? {};
  const running = useRunning(connection, progress !== undefined);
  const entries = useMemo(() => entriesOf('case', listing?.cases ?? [], drafts), [listing, drafts]);
  const table = useMemo(() => scoreTable(entries, results), [entries, results]);
  if (!listing) return <Pending>{t`Reading the evals…`}</Pending>;

  const selected = entries.find(({ key }) => key === item) ?? entries[0];
  const firstTool = tools?.[0]?.address;
  const obstacle =
    running.obstacle ?? (listing.cases.length > 0 ? undefined : t`Save a case first.`);
  const [runAll, runAllTuned] = [false, true].map((isTuned) =>
    obstacle
      ? undefined
      : () => {
          goTo({ tab: 'Results' });
          running.run({ isTuned }).catch(showNotice);
        },
  );
  const add = (): void => {
    const calls = firstTool === undefined ? [] : [{ tool: firstTool, arguments: {} }];
    const text = JSON.stringify({ name: '', prompt: '', expect: { calls } }, undefined, 2);
    if (!drafts.has(NEW_KEYS.case)) evalsFile.setDraft(NEW_KEYS.case, { was: undefined, text });
    goTo({ item: NEW_KEYS.case, tab: undefined });
  };

  const cases = selected && (
    <CasesView
      connection={id}
      hasTuning={tuning.length > 0}
      {...{ entries, selected, table, running }}
    />
  );
  const compared =
    table.columns.length > 0 ? (
      <>
        <ResultsTable entries={entries} table={table} />
        <Button
          look="quiet"
          className="self-start px-3.5 py-1.5"
          disabled={progress !== undefined}
          onClick={() => {
            dispatch('clearEvalResults', { connection: id });
          }}
        >
          {t`Clear the results`}
        </Button>
      </>
    ) : running.hasModel ? (
      <Hint>{obstacle ?? t`Press Run all to see every case beside every model.`}</Hint>
    ) : (
      <NoModel />
    );

  return (
    <>
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 border-b px-3.5">
        <h2 className="text-[15px] font-bold">{t`Evals`}</h2>
        <span className="min-w-0 flex-1 truncate text-xs text-muted">{listing.path}</span>
        {progress && <RunProgress connection={id} progress={progress} />}
        <Button onClick={add}>{t`New case`}</Button>
        {firstTool !== undefined && selected && (
          <Button
            onClick={() => {
              startTuning({ tool: firstTool });
            }}
          >
            {t`Tune a description`}
          </Button>
        )}
        <Button
          title={obstacle ?? t`Runs the saved cases with the server’s own descriptions`}
          disabled={!runAll}
          onClick={runAll}
        >
          {t`Run all`}
        </Button>
      </div>
      {tuning.length > 0 && (
        <TuningBar connection={id} tools={tools} tuning={tuning} run={runAllTuned} />
      )}
      <Troubles troubles={troubles} />
      {listing.fault && <UnreadableFile name="evals" fault={listing.fault} />}
      {cases ? (
        <Tabs
          label={t`Evals`}
          selection={tab}
          aside={<RunSettings />}
          tabs={[
            { id: 'Cases', title: t`Cases`, content: cases },
            { id: 'Results', title: t`Results`, content: compared },
          ]}
        />
      ) : (
        !listing.fault && (
          <Hint>
            <p>{t`An eval asks a model a question, and tests which tools it calls.`}</p>
            <p>{t`There are none yet. Press Save as eval on a turn in Chat, or New case here.`}</p>
            <p>{rich`In CI, ${(<code className="code">mcp-inspect eval</code>)} runs them.`}</p>
          </Hint>
        )
      )}
      {target && tools && (
        <TuneDialog
          connection={id}
          tools={tools}
          target={target}
          tuning={tuning}
          run={runAllTuned}
        />
      )}
    </>
  );
}
