import type { ReactElement } from 'react';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Visible } from '@/components/ui/visible';
import type { DescriptionOverride } from '@/lib/evals/report';
import { t } from '@/lib/i18n/text';
import type { Item } from '@/lib/protocol/items';
import { excerpt } from '@/lib/text/plain';
import { nameOfTarget, ownDescription, startTuning } from './tuning';

interface Props {
  connection: string;
  /** Undefined until the server has listed them. */
  tools: Item[] | undefined;
  tuning: DescriptionOverride[];
  /** Undefined while the cases cannot be run. */
  run: (() => void) | undefined;
}

export function TuningBar({ connection, tools, tuning, run }: Props): ReactElement {
  return (
    <section
      aria-label={t`Tuned descriptions`}
      className="flex max-h-24 shrink-0 items-start gap-3 overflow-auto border-b bg-warn-wash px-3.5 py-1"
    >
      <h3 className="shrink-0 leading-6 font-semibold text-warn">{t`Tuned here only`}</h3>
      <ul className="min-w-0 flex-1">
        {tuning.map(({ description, ...target }) => {
          const name = nameOfTarget(target);
          const own = tools && ownDescription(tools, target);
          return (
            <li key={name} className="flex h-6 items-center gap-2">
              <span className="code max-w-[40%] shrink-0 truncate">
                <Visible>{name}</Visible>
              </span>{' '}
              <span className="mr-auto truncate text-muted">
                {own === description && <b>{t`The server now has this text.`} </b>}
                {tools && own === undefined && <b>{t`The server no longer lists this.`} </b>}
                <Visible>{excerpt(description, 300)}</Visible>
              </span>
              <Button
                look="quiet"
                onClick={() => {
                  startTuning(target);
                }}
              >
                {t`Edit`}
              </Button>
              <CopyButton text={() => description} />
              <Button
                look="quiet"
                onClick={() => {
                  dispatch('tuneDescription', { connection, ...target });
                }}
              >
                {t`Remove`}
              </Button>
            </li>
          );
        })}
      </ul>
      <Button look="small" disabled={!run} onClick={run}>
        {t`Run all tuned`}
      </Button>
    </section>
  );
}
