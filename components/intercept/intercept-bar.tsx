import { useEffect, useRef, useState, type ReactElement } from 'react';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import type { InterceptState } from '@/lib/bridge/intercept-contract';
import { t } from '@/lib/i18n/text';
import { openBreakpoints } from './dialog-state';
import { HeldEditor } from './held-editor';
import { HeldList } from './held-list';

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
  const bar = useRef<HTMLElement>(null);
  // A decision removes the button that had the focus, and Tab should then lead to the next message.
  const keepFocus = (): void => bar.current?.focus();
  const passAll = (): void => {
    for (const { id } of held) dispatch('settleHeld', { id, decision: { action: 'passed' } });
  };
  return (
    <section
      ref={bar}
      tabIndex={-1}
      aria-label={t`Intercepting`}
      className="shrink-0 border-b outline-none"
    >
      <div className="flex min-h-8 flex-wrap items-center gap-x-3 bg-warn-wash px-3">
        <span role="status" className="font-semibold text-warn">
          {headingFor(stopped.length)}
        </span>
        <span className="mr-auto text-xs">
          {[
            t`Rules on: ${rules.filter(({ isOn }) => isOn).length}`,
            taps.length > 0
              ? t`Taps connected: ${taps.length}`
              : t`No tap is connected, so only Chat is intercepted.`,
            ...(delayed > 0 ? [t`Being delayed: ${delayed}`] : []),
          ].join(' · ')}
        </span>
        {held.length > 0 && (
          <Button look="small" onClick={passAll}>
            {t`Pass all`}
          </Button>
        )}
        <Button look="small" onClick={openBreakpoints}>
          {t`Edit rules`}
        </Button>
        <Button
          look="small"
          title={t`Switches every rule off, and passes what is held`}
          onClick={() => {
            dispatch('stopIntercepting', {});
          }}
        >
          {t`Stop intercepting`}
        </Button>
      </div>
      {shown && (
        <div className="flex h-[min(17rem,36vh)] border-t">
          {stopped.length > 1 && <HeldList held={stopped} shown={shown} onChoose={choose} />}
          <HeldEditor key={shown.id} message={shown} onDecide={keepFocus} />
        </div>
      )}
    </section>
  );
}

function headingFor(heldCount: number): string {
  if (heldCount === 0) return t`Intercepting`;
  return heldCount === 1 ? t`1 message held` : t`${heldCount} messages held`;
}

/** The user is most likely in the host's window, or in another tab, when a message is held. */
function useCountInTitle(count: number): void {
  const mark = count > 0 && t`(${count} held)`;
  useEffect(() => {
    if (!mark) return undefined;
    const { title } = document;
    document.title = `${mark} ${title}`;
    return () => {
      document.title = title;
    };
  }, [mark]);
}
