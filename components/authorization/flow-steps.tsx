import { skipToken, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { EventView } from '@/components/content/event-view';
import { ask } from '@/components/state/bridge';
import type { AuthorizationStep } from '@/lib/bridge/authorization-state';
import { localize, t } from '@/lib/i18n/text';

export function FlowSteps({
  connection,
  steps,
  hasFailed,
}: {
  connection: string;
  steps: AuthorizationStep[];
  /** Whether the whole flow failed. If not, a failed step is no error, and is shown muted. */
  hasFailed: boolean;
}): ReactElement {
  return (
    <ol aria-label={t`Steps`} className="divide-y rounded-md border">
      {steps.map((step, index) => (
        <Step
          key={`${index} ${String(step.row)}`}
          connection={connection}
          step={step}
          hasFailed={hasFailed}
        />
      ))}
    </ol>
  );
}

function Step({
  connection,
  step: { title, summary, ok, row: index },
  hasFailed,
}: {
  connection: string;
  step: AuthorizationStep;
  hasFailed: boolean;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { data: row } = useQuery({
    queryKey: ['step', connection, index, summary],
    queryFn: isOpen && index !== undefined ? () => ask('row', { connection, index }) : skipToken,
  });
  return (
    <li>
      <details
        onToggle={({ currentTarget }) => {
          setOpen(currentTarget.open);
        }}
      >
        <summary className="flex gap-2 px-3 py-1.5 hover:bg-shade">
          <span
            role="img"
            aria-label={ok ? t`Worked` : t`Did not work`}
            className={clsx(
              'w-3 shrink-0',
              ok ? 'text-good' : hasFailed ? 'text-bad' : 'text-muted',
            )}
          >
            {ok ? '✓' : '✗'}
          </span>
          <span className="min-w-0">
            <span className="block font-semibold">{localize(title)}</span>
            <span className="code block wrap-anywhere text-muted">{localize(summary)}</span>
          </span>
          {index !== undefined && (
            <ChevronDown
              size={13}
              className={clsx('mt-1 ml-auto shrink-0 text-muted', !isOpen && '-rotate-90')}
            />
          )}
        </summary>
        {isOpen &&
          row &&
          [row.httpRequest, row.httpResponse, row.httpBody].map((position, part) => (
            <EventView key={part} connection={connection} position={position} />
          ))}
      </details>
    </li>
  );
}
