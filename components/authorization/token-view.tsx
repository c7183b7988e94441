import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { Facts } from '@/components/ui/facts';
import { JsonTree } from '@/components/ui/json-tree';
import type { TokenState } from '@/lib/bridge/authorization-state';
import { t } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { formatDateTime, formatDuration } from '@/lib/text/units';

export function TokenView({
  token: { issuer, scope, expiresAt, canRefresh, claims },
}: {
  token: TokenState;
}): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => {
      setNow(Date.now());
    }, 1000);
    return () => {
      clearInterval(timer);
    };
  }, []);
  const payload = useMemo(() => tryParseJson(claims ?? ''), [claims]);

  return (
    <>
      <Facts
        facts={[
          [t`Issuer`, issuer],
          [t`Scope`, scope ?? t`not stated`],
          [t`Expires`, expiresAt === undefined ? t`not stated` : describeExpiry(expiresAt, now)],
          [
            t`Renewal`,
            canRefresh
              ? t`automatic, when the server refuses the token`
              : t`none: there is no refresh token`,
          ],
          [
            t`Claims`,
            payload === undefined
              ? t`none: the token is not a JWT`
              : t`as below; the signature is not checked`,
          ],
        ]}
      />
      {payload !== undefined && (
        <div className="flex max-h-64 flex-col rounded-md border">
          <JsonTree label={t`Claims`} value={payload} />
        </div>
      )}
    </>
  );
}

function describeExpiry(expiresAt: number, now: number): string {
  const time = formatDateTime(expiresAt);
  return expiresAt > now ? t`${time}, in ${formatDuration(expiresAt - now)}` : t`${time}, expired`;
}
