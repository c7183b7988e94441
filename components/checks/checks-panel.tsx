import type { ReactElement } from 'react';
import { ItemList } from '@/components/call/item-list';
import { Pending } from '@/components/content/pending';
import {
  runChecks,
  setCheckDraft,
  useCheckDrafts,
  useChecks,
  useVerdictOf,
} from '@/components/state/checks';
import { showNotice } from '@/components/state/notices';
import { goTo, useRoute } from '@/components/state/route';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { CheckEditor } from './check-editor';
import { entriesOf } from './entries';
import { VerdictBadge, VerdictView } from './verdict-view';

const NEW_KEY = '(new check)';
const TEMPLATE = {
  name: '',
  method: 'tools/call',
  params: { name: '', arguments: {} },
  expect: { contains: '' },
};

export function ChecksPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const listing = useChecks();
  const { drafts } = useCheckDrafts();
  const verdictOf = useVerdictOf(connection);
  const { item } = useRoute();
  if (!listing) return <Pending>Reading the checks…</Pending>;

  const entries = entriesOf(listing, drafts);
  const selected = entries.find(({ key }) => key === item) ?? entries[0];
  const saved = listing.checks.map(({ text }) => text);
  const statuses = saved
    .map(verdictOf)
    .map((verdict) => (typeof verdict === 'object' ? verdict.status : verdict));
  const count = (wanted: string): number => statuses.filter((status) => status === wanted).length;
  const canRun = connection.status === 'Connected';
  const add = (): void => {
    if (!drafts.has(NEW_KEY))
      setCheckDraft(NEW_KEY, { was: undefined, text: JSON.stringify(TEMPLATE, undefined, 2) });
    goTo({ item: NEW_KEY });
  };

  return (
    <>
      <div className="flex min-h-11 shrink-0 items-center gap-2 border-b px-3.5">
        <h2 className="text-[15px] font-bold">Checks</h2>
        <span className="mr-auto truncate text-xs text-muted">{listing.path}</span>
        {count('passed') > 0 && <Badge tone="good">{count('passed')} passed</Badge>}
        {count('failed') > 0 && <Badge tone="bad">{count('failed')} failed</Badge>}
        <Button onClick={add}>New check</Button>
        <Button
          disabled={!canRun || saved.length === 0 || count('running') > 0}
          onClick={() => void runChecks(connection, saved).catch(showNotice)}
        >
          Run all
        </Button>
      </div>
      {listing.fault && (
        <Callout
          tone="bad"
          title="The checks file cannot be read. Correct it in your editor."
          className="m-2"
        >
          <pre className="code whitespace-pre-wrap">{listing.fault}</pre>
        </Callout>
      )}
      {selected ? (
        <SplitView id="checks" size="25%" isList>
          <ItemList
            label="Checks"
            items={entries}
            selected={selected}
            onSelect={({ key }, by) => {
              goTo({ item: key }, { replace: by === 'key' });
            }}
            badge={({ text, draft }) => (
              <>
                {draft && <Badge>unsaved</Badge>}
                <VerdictBadge verdict={verdictOf(text)} />
              </>
            )}
          />
          <SplitView id="check" size="50%">
            <CheckEditor
              key={selected.key}
              entry={selected}
              run={canRun ? () => runChecks(connection, [selected.text]) : undefined}
            />
            <VerdictView verdict={verdictOf(selected.text)} />
          </SplitView>
        </SplitView>
      ) : (
        !listing.fault && (
          <Hint>
            <p>There are no checks yet. Run a tool, then press Save as check beside its result.</p>
            <p>
              In CI, <code className="code">mcp-inspect check</code> runs them.
            </p>
          </Hint>
        )
      )}
    </>
  );
}
