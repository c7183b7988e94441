import clsx from 'clsx';
import { useEffect, useState, type ReactElement } from 'react';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import type { InterceptState, ListedMessage } from '@/lib/bridge/intercept-contract';
import { formatCount } from '@/lib/text/units';
import { openBreakpoints } from './dialog-state';
import { HeldEditor } from './held-editor';

const MAX_LISTED = 100;

export function InterceptBar({
  state: { rules, held, taps },
}: {
  state: InterceptState;
}): ReactElement {
  const stopped = held.filter(({ delayMs }) => delayMs === undefined);
  const delayed = held.length - stopped.length;
  const [chosen, choose] = useState<number>();
  const shown = stopped.find(({ id }) => id === chosen) ?? stopped[0];
  useCountInTitle(stopped.length);
  const passAll = (): void => {
    for (const { id } of held) dispatch('settleHeld', { id, decision: { action: 'passed' } });
  };
  return (
    <section aria-label="Intercepting" className="shrink-0 border-b">
      <div className="flex min-h-8 flex-wrap items-center gap-x-3 bg-warn-wash px-3">
        <span role="status" className="font-semibold text-warn">
          {shown ? `${formatCount(stopped.length, 'message')} held` : 'Intercepting'}
        </span>
        <span className="mr-auto text-xs">
          {[
            `${formatCount(rules.filter(({ isOn }) => isOn).length, 'rule')} on`,
            taps.length > 0
              ? `for Chat and ${formatCount(taps.length, 'tap')}`
              : 'for Chat, with no tap connected',
            ...(delayed > 0 ? [`${formatCount(delayed, 'message')} being delayed`] : []),
          ].join(' · ')}
        </span>
        {held.length > 0 && (
          <Button look="small" onClick={passAll}>
            Pass all
          </Button>
        )}
        <Button look="small" onClick={openBreakpoints}>
          Edit rules
        </Button>
        <Button
          look="small"
          title="Switches every rule off, and passes what is held"
          onClick={() => {
            dispatch('stopIntercepting', {});
          }}
        >
          Stop intercepting
        </Button>
      </div>
      {shown && (
        <div className="flex h-[min(17rem,36vh)] border-t">
          {stopped.length > 1 && <HeldList held={stopped} shown={shown} onChoose={choose} />}
          <HeldEditor key={shown.id} message={shown} />
        </div>
      )}
    </section>
  );
}

function HeldList({
  held,
  shown,
  onChoose,
}: {
  held: ListedMessage[];
  shown: ListedMessage;
  onChoose: (id: number) => void;
}): ReactElement {
  return (
    <ul aria-label="Held messages" className="w-1/4 max-w-64 shrink-0 overflow-auto border-r">
      {held.slice(0, MAX_LISTED).map(({ id, side, method, name }) => (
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
            {side === 'request' ? '→' : '←'} <Visible>{name || method}</Visible>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The user is most likely in the host's window, or in another tab, when a message is held. */
function useCountInTitle(count: number): void {
  useEffect(() => {
    if (count === 0) return undefined;
    const { title } = document;
    document.title = `(${count} held) ${title}`;
    return () => {
      document.title = title;
    };
  }, [count]);
}
