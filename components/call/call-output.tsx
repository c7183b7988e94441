import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { ExceptionList } from '@/components/content/exception-list';
import { OutputLines } from '@/components/content/output-lines';
import { useOutputOfCall } from '@/components/state/server-output';
import { useShowsCrash } from '@/components/state/shown-crash';
import { DisclosureButton } from '@/components/ui/disclosure-button';
import type { Diagnosis } from '@/lib/diagnosis';
import { OVERLAP_NOTE, type CallOutput } from '@/lib/history/views';
import { localize, t } from '@/lib/i18n/text';
import type { CallState } from '@/lib/session/state';
import { formatCount } from '@/lib/text/units';

interface Props {
  connection: string;
  /** A call that has failed. */
  call: CallState;
  /** Set if the server ended during the call. */
  crash?: Diagnosis;
}

/** What the server wrote during a failed call. */
export function OutputOfFailure({ connection, call, crash }: Props): ReactElement | null {
  const output = useOutputOfCall(connection, call);
  if (crash) return <Crash diagnosis={crash} output={output} />;
  return output?.lines.length ? <Output output={output} /> : null;
}

/** The crash's exception, if it has one, replaces the server's last lines. */
function Crash({
  diagnosis,
  output,
}: {
  diagnosis: Diagnosis;
  output: CallOutput | undefined;
}): ReactElement {
  useShowsCrash(diagnosis);
  const isExplained = output !== undefined && output.exceptions.length > 0;
  return (
    <div className="overflow-auto">
      {isExplained && <Output output={output} isWhole />}
      <DiagnosisView
        diagnosis={isExplained ? { ...diagnosis, evidence: [] } : diagnosis}
        className="mx-3.5 mb-3.5"
      />
    </div>
  );
}

/** Unless it `isWhole`, it leaves half of the pane to the answer. */
function Output({ output, isWhole }: { output: CallOutput; isWhole?: true }): ReactElement {
  const { lines, exceptions, isPartial, mayBeOfAnotherCall } = output;
  const [choice, setChoice] = useState<boolean>();
  const count = formatCount(lines.length, 'line');
  const showsLines = choice ?? exceptions.length === 0;
  return (
    <section
      aria-label={t`Output during the call`}
      tabIndex={0}
      className={clsx(
        'mx-3.5 mb-1.5 shrink-0 space-y-1.5 overflow-auto rounded-md border px-3 py-2',
        !isWhole && 'max-h-[50%]',
      )}
    >
      {mayBeOfAnotherCall && <p className="text-xs text-warn">{localize(OVERLAP_NOTE)}</p>}
      <ExceptionList exceptions={exceptions} />
      <DisclosureButton isOpen={showsLines} onChange={setChoice}>
        {isPartial
          ? t`The last ${count} that the server wrote during the call`
          : t`${count} that the server wrote during the call`}
      </DisclosureButton>
      {showsLines && (
        <div className="-mx-3.5 flex max-h-64 flex-col">
          <OutputLines lines={lines} />
        </div>
      )}
      {exceptions.length === 0 && (
        <p className="text-xs text-muted">
          {t`No traceback was found. To see a file and a line here, log the exception: with logging.exception(…) in Python, or console.error(error) in JavaScript.`}
        </p>
      )}
    </section>
  );
}
