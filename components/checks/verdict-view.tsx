import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { MismatchTable } from '@/components/content/mismatch-table';
import { Badge } from '@/components/ui/badge';
import { Hint } from '@/components/ui/hint';
import { Visible } from '@/components/ui/visible';
import type { Dated } from '@/lib/bridge/check-results';
import type { Verdict } from '@/lib/checks/report';
import { localize, t } from '@/lib/i18n/text';
import { formatDuration } from '@/lib/text/units';

export const STATUSES = {
  passed: { tone: 'good', word: () => t`passed`, counted: (count: number) => t`${count} passed` },
  failed: { tone: 'bad', word: () => t`failed`, counted: (count: number) => t`${count} failed` },
  skipped: {
    tone: 'warn',
    word: () => t`skipped`,
    counted: (count: number) => t`${count} skipped`,
  },
} as const;

export type ShownVerdict = Dated<Verdict> | 'running' | undefined;

interface Props {
  verdict: ShownVerdict;
}

export function VerdictBadge({ verdict }: Props): ReactElement | null {
  if (!verdict) return null;
  if (verdict === 'running') return <Badge>{t`running`}</Badge>;
  if (verdict.isOutdated) return <Badge>{t`outdated`}</Badge>;
  const { tone, word } = STATUSES[verdict.status];
  return <Badge tone={tone}>{word()}</Badge>;
}

export function VerdictView({ verdict }: Props): ReactElement {
  return (
    <section aria-label={t`Result`} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-11 shrink-0 items-center gap-2 px-3.5">
        <h2 className="font-semibold">{t`Result`}</h2>
        <VerdictBadge verdict={verdict} />
        {typeof verdict === 'object' && verdict.status !== 'skipped' && (
          <span className="text-muted">{formatDuration(verdict.ms)}</span>
        )}
      </div>
      {typeof verdict === 'object' && verdict.detail && (
        <p className="px-3.5 pb-2 text-warn">{localize(verdict.detail)}</p>
      )}
      {!verdict && <Hint>{t`Run the check to see whether it passes.`}</Hint>}
      {verdict === 'running' && <Hint>{t`Waiting for the server to answer…`}</Hint>}
      {typeof verdict === 'object' && <Explanation {...verdict} />}
    </section>
  );
}

function Explanation(verdict: Dated<Verdict>): ReactElement | null {
  const { status, detail, isOutdated } = verdict;
  const outdated = t`The server has restarted or stopped since this check ran. Run it again.`;
  if (status === 'failed')
    return (
      <div tabIndex={0} className="space-y-3 overflow-auto px-3.5 pb-3">
        {isOutdated && <p className="text-muted">{outdated}</p>}
        <FailureView {...verdict} />
      </div>
    );
  if (isOutdated) return <Hint>{outdated}</Hint>;
  if (status === 'passed')
    return <Hint>{t`Every expectation was met. The answer is in History.`}</Hint>;
  return detail ? null : (
    <Hint>{t`The check was not run, because the server was not running.`}</Hint>
  );
}

export function FailureView({ mismatches, diagnosis, stderr, traceback }: Verdict): ReactElement {
  const output = traceback ?? stderr;
  return (
    <div className="space-y-3">
      {diagnosis && <DiagnosisView diagnosis={diagnosis} />}
      {mismatches.map((mismatch, index) => (
        <MismatchTable key={index} {...mismatch} />
      ))}
      {output.length > 0 && (
        <div>
          <h3 className="text-xs text-muted">{t`The server’s stderr`}</h3>
          <pre className="code rounded border px-2 py-1 wrap-anywhere whitespace-pre-wrap">
            <Visible>{output.join('\n')}</Visible>
          </pre>
        </div>
      )}
    </div>
  );
}
