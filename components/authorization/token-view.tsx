import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { Facts } from '@/components/ui/facts';
import { JsonTree } from '@/components/ui/json-tree';
import type { TokenState } from '@/lib/bridge/authorization-state';
import { t } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { formatDuration } from '@/lib/text/units';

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
  const left =
    expiresAt !== undefined &&
    (expiresAt > now ? t`in ${formatDuration(expiresAt - now)}` : 'expired');
  return (
    <>
      <Facts
        facts={[
          ['Issuer', issuer],
          ['Scope', scope ?? t`not stated`],
          [
            'Expires',
            expiresAt === undefined
              ? t`not stated`
              : `${new Date(expiresAt).toLocaleString()}, ${String(left)}`,
          ],
          [
            'Renewal',
            canRefresh
              ? t`automatic, when the server refuses the token`
              : t`none: there is no refresh token`,
          ],
          [
            'Claims',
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
