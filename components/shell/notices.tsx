import type { ReactElement } from 'react';
import { dismissNotice, useNotice } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { localize, t } from '@/lib/i18n/text';

export function Notices({ isLost }: { isLost: boolean }): ReactElement | null {
  const { message, isSuccess } = useNotice();
  if (isLost) {
    return (
      <Callout tone="bad" title={t`mcp-inspect is not running.`} className="m-2">
        <p>{t`Start it again in your terminal, and this page reconnects by itself.`}</p>
      </Callout>
    );
  }
  if (message === undefined) return null;
  return (
    <Callout
      tone={isSuccess ? 'neutral' : 'bad'}
      title={localize(message)}
      className="fixed right-4 bottom-4 z-20 max-w-md shadow-lg"
    >
      <Button onClick={dismissNotice}>{t`Dismiss`}</Button>
    </Callout>
  );
}
