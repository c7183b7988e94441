import clsx from 'clsx';
import type { ReactElement } from 'react';
import { Visible } from '@/components/ui/visible';
import type { ListedMessage } from '@/lib/bridge/intercept-contract';
import { t } from '@/lib/i18n/text';

const MAX_LISTED = 100;

export function HeldList({
  held,
  shown,
  onChoose,
}: {
  held: ListedMessage[];
  shown: ListedMessage;
  onChoose: (id: number) => void;
}): ReactElement {
  return (
    <ul aria-label={t`Held messages`} className="w-1/4 max-w-64 shrink-0 overflow-auto border-r">
      {held.slice(0, MAX_LISTED).map(({ id, side, method, name, preview = '' }) => (
        <li key={id}>
          <button
            type="button"
            aria-current={id === shown.id}
            className={clsx(
              'code block h-6 w-full truncate px-3 text-left',
              id === shown.id ? 'bg-selected' : 'hover:bg-shade',
            )}
            onClick={() => {
              onChoose(id);
            }}
          >
            {side === 'request' ? '→' : '←'} <Visible>{name || method}</Visible>{' '}
            <span className="text-muted">
              <Visible>{preview}</Visible>
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
