import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import {
  dismissEndedSession,
  openEndedSession,
  useEndedSession,
} from '@/components/state/ended-session';
import { showNotice } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/text';

export function EndedSessionNotice(): ReactElement | null {
  const { route } = useEndedSession();
  const connection = route?.server;
  const { data: trace } = useQuery({
    queryKey: ['trace of', connection],
    queryFn: connection === undefined ? skipToken : () => ask('traceOf', { connection }),
  });
  if (!route || trace === undefined) return null;
  return (
    <aside
      aria-label={t`Ended session`}
      className="flex shrink-0 flex-wrap items-center gap-x-3 border-b bg-warn-wash px-3 py-1"
    >
      <p className="flex-1">
        {t`The session that this address named has ended.`}
        {trace === null && ` ${t`Its trace is not among the stored ones.`}`}
      </p>
      {trace !== null && (
        <Button look="link" onClick={() => void openEndedSession(route, trace).catch(showNotice)}>
          {t`Show it from its trace`}
        </Button>
      )}
      <Button look="quiet" onClick={dismissEndedSession}>
        {t`Dismiss`}
      </Button>
    </aside>
  );
}
