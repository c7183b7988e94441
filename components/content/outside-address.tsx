import type { ReactElement } from 'react';
import { rich } from '@/components/ui/rich';
import { Visible } from '@/components/ui/visible';
import { t } from '@/lib/i18n/text';
import { isWebAddress } from '@/lib/text/web-address';

/** Shows a URL that a server asks the user to open: in full, and with its real host. */
export function OutsideAddress({ url }: { url: string }): ReactElement {
  const host = isWebAddress(url) ? new URL(url).host : undefined;
  return (
    <div className="space-y-1 wrap-anywhere">
      <p className="code rounded border bg-shade px-2 py-1">
        <Visible>{url}</Visible>
      </p>
      {host ? (
        <p>{rich`It leads to ${(<strong>{host}</strong>)}.`}</p>
      ) : (
        <p className="text-bad">{t`This is not an http(s) address, so it cannot be opened.`}</p>
      )}
      {host?.includes('xn--') && (
        <p className="text-warn">
          {t`That name has international characters, and may imitate another.`}
        </p>
      )}
    </div>
  );
}
