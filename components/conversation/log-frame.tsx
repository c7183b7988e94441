import { useEffect, type ReactElement, type ReactNode } from 'react';
import { preloadMarkdown } from '@/components/ui/markdown';
import { t } from '@/lib/i18n/text';
import { useFollowEnd } from './use-follow-end';

interface Props {
  /** A change to either of these scrolls to the end, also if the user has scrolled up. */
  message?: number;
  waitingCall?: string;
  isBusy?: boolean;
  children: ReactNode;
}

/** The column of a conversation, which stays scrolled to its end as it grows. */
export function LogFrame({ message, waitingCall, isBusy, children }: Props): ReactElement {
  useEffect(preloadMarkdown, []);
  const { scroller, content } = useFollowEnd(message, waitingCall);
  return (
    <div
      ref={scroller}
      role="log"
      aria-label={t`Conversation`}
      aria-busy={isBusy}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto"
    >
      <div ref={content} className="mx-auto flex min-h-full max-w-4xl flex-col gap-2.5 px-3.5 py-3">
        {children}
      </div>
    </div>
  );
}
