import type { ReactElement } from 'react';
import { Pending } from '@/components/content/pending';
import { isReadOnly } from '@/components/content/read-only';
import { EntryEditor } from '@/components/entries/entry-editor';
import { EntryList } from '@/components/entries/entry-list';
import { entriesOf, NEW_KEYS, type FileEntry } from '@/components/entries/file-entries';
import { UnreadableFile } from '@/components/entries/unreadable-file';
import { ask } from '@/components/state/bridge';
import { checksFile, useCheckDrafts, useCheckResults, useChecks } from '@/components/state/checks';
import { showNotice } from '@/components/state/notices';
import { goTo, useRoute } from '@/components/state/route';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import { rich } from '@/components/ui/rich';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { RunSummaryView } from './run-summary-view';
import { STATUSES, VerdictBadge, VerdictView, type ShownVerdict } from './verdict-view';

const TEMPLATE = {
  name: '',
  method: 'tools/call',
  params: { name: '', arguments: {} },
  expect: { contains: '' },
};

export function ChecksPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const listing = useChecks();
  const drafts = useCheckDrafts();
  const { verdicts = [], summary, serverFailures, running } = useCheckResults(connection.id) ?? {};
  const { item } = useRoute();
  if (!listing) return <Pending>{t`Reading the checks…`}</Pending>;

  const entries = entriesOf('check', listing.checks, drafts);
  const selected = entries.find(({ key }) => key === item) ?? entries[0];
  const byCheck = new Map(verdicts);
  const verdictOf = ({ id = '', draft }: FileEntry): ShownVerdict => {
    const check = draft?.text ?? id;
    return running?.check === check ? 'running' : byCheck.get(check);
  };
  const current = listing.checks
    .flatMap(({ id }) => byCheck.get(id) ?? [])
    .filter(({ isOutdated }) => !isOutdated);
  const isSummaryCurrent = summary && !summary.isOutdated && summary.revision === listing.revision;
  const target = { connection: connection.id };
  const runOne = ({ id, draft }: FileEntry): Promise<void> =>
    ask('runCheck', { ...target, id, draft: draft?.text });
  const add = (): void => {
    if (!drafts.has(NEW_KEYS.check))
      checksFile.setDraft(NEW_KEYS.check, {
        was: undefined,
        text: JSON.stringify(TEMPLATE, undefined, 2),
      });
    goTo({ item: NEW_KEYS.check });
  };

  return (
    <>
      <div className="flex min-h-11 shrink-0 items-center gap-2 border-b px-3.5">
        <h2 className="text-[15px] font-bold">{t`Checks`}</h2>
        <span className="mr-auto truncate text-xs text-muted">{listing.path}</span>
        {!isSummaryCurrent &&
          !serverFailures &&
          Object.entries(STATUSES).map(([status, { tone, counted }]) => {
            const count = current.filter((verdict) => verdict.status === status).length;
            return (
              count > 0 && (
                <Badge key={status} tone={tone}>
                  {counted(count)}
                </Badge>
              )
            );
          })}
        {running && (
          <Button onClick={() => void ask('cancelChecks', target).catch(showNotice)}>
            {t`Cancel`}
          </Button>
        )}
        <Button onClick={add}>{t`New check`}</Button>
        <Button
          title={t`Restarts the server, and does what mcp-inspect check does`}
          disabled={isReadOnly(connection) || listing.fault !== undefined || running !== undefined}
          onClick={() => {
            ask('runChecks', target).catch(showNotice);
          }}
        >
          {t`Run all`}
        </Button>
      </div>
      <RunSummaryView
        summary={summary}
        serverFailures={serverFailures}
        revision={listing.revision}
      />
      {listing.fault && <UnreadableFile name="checks" fault={listing.fault} />}
      {selected ? (
        <SplitView id="checks" size="25%" isList>
          <EntryList
            label={t`Checks`}
            placeholder={t`Filter checks`}
            entries={entries}
            selected={selected}
            badge={(entry) => <VerdictBadge verdict={verdictOf(entry)} />}
          />
          <SplitView id="check" size="50%">
            <EntryEditor
              file={checksFile}
              label={t`Check as JSON`}
              key={selected.key}
              entry={selected}
              run={
                connection.status === 'Connected' && !running ? () => runOne(selected) : undefined
              }
            />
            <VerdictView verdict={verdictOf(selected)} />
          </SplitView>
        </SplitView>
      ) : (
        !listing.fault && (
          <Hint>
            <p>
              {t`There are no checks yet. Run a tool, then press Save as check beside its result.`}
            </p>
            <p>{rich`In CI, ${(<code className="code">mcp-inspect check</code>)} runs them.`}</p>
          </Hint>
        )
      )}
    </>
  );
}
