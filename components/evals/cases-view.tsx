import type { ReactElement } from 'react';
import { EntryEditor } from '@/components/entries/entry-editor';
import { EntryList } from '@/components/entries/entry-list';
import type { FileEntry } from '@/components/entries/file-entries';
import { NoModel } from '@/components/model/no-model';
import { evalsFile } from '@/components/state/evals';
import { showNotice } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { SplitView } from '@/components/ui/split-view';
import { t } from '@/lib/i18n/text';
import { CaseResult } from './case-result';
import { StatusBadge } from './score-view';
import type { ScoreTable } from './scores';
import type { Running } from './use-running';

interface Props {
  connection: string;
  entries: FileEntry[];
  selected: FileEntry;
  table: ScoreTable;
  running: Running;
  hasTuning: boolean;
}

export function CasesView(props: Props): ReactElement {
  const { connection, entries, selected, table, running, hasTuning } = props;
  const { run, obstacle, hasModel } = running;
  const scores = table.rows.get(selected.key) ?? [];
  const serials = scores.flatMap((score) => score?.serial ?? []);
  return (
    <SplitView id="evals" size="22%" isList>
      <EntryList
        label={t`Evals`}
        placeholder={t`Filter evals`}
        entries={entries}
        selected={selected}
        badge={({ key }) => (
          <StatusBadge
            scores={
              table.rows.get(key)?.flatMap((one) => (one?.isTuned === false ? one : [])) ?? []
            }
          />
        )}
      />
      <SplitView id="eval" size="40%" revealOn={serials.join() || undefined}>
        <EntryEditor
          key={selected.key}
          file={evalsFile}
          label={t`Case as JSON`}
          entry={selected}
          run={obstacle ? undefined : () => run({ only: selected, isTuned: false })}
        />
        {hasModel || scores.some(Boolean) ? (
          <CaseResult
            connection={connection}
            columns={table.columns}
            scores={scores}
            hint={obstacle ?? t`Run the case to see what the model does.`}
            actions={
              hasTuning && (
                <Button
                  look="small"
                  disabled={obstacle !== undefined}
                  onClick={() => void run({ only: selected, isTuned: true }).catch(showNotice)}
                >
                  {t`Run tuned`}
                </Button>
              )
            }
          />
        ) : (
          <NoModel />
        )}
      </SplitView>
    </SplitView>
  );
}
