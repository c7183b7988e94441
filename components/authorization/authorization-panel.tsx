import type { ReactElement } from 'react';
import { SignInButton } from '@/components/content/sign-in-button';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { hasOwnCredential } from '@/lib/target/target';
import { ClientSettings } from './client-settings';
import { LatestFlow } from './latest-flow';
import { TokenView } from './token-view';

export function AuthorizationPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, spec, authorization } = connection;
  const { token, needed, neededScope, busy, signInUrl, steps, failure } = authorization;
  const progress = [steps.length, signInUrl, failure?.cause].filter(Boolean).join();
  return (
    <>
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 border-b px-3.5 py-1">
        <h2 className="text-[15px] font-semibold">{token ? t`Signed in` : t`Not signed in`}</h2>
        <p className="flex-1 text-warn">
          {needed && describeRefusal(token !== undefined, neededScope)}
        </p>
        <SignInButton connection={connection} />
        {token?.canRefresh && (
          <Button
            disabled={busy}
            onClick={() => {
              dispatch('refreshToken', { connection: id });
            }}
          >
            {t`Refresh`}
          </Button>
        )}
        {(token ?? failure) && (
          <Button
            disabled={busy}
            onClick={() => {
              dispatch('signOut', { connection: id });
            }}
          >
            {t`Sign out`}
          </Button>
        )}
      </div>
      <SplitView id="authorization" size="45%" revealOn={progress || undefined}>
        <div tabIndex={0} className="space-y-3 overflow-auto p-3.5">
          {hasOwnCredential(spec) && (
            <Callout
              tone="neutral"
              title={t`Your own Authorization header is sent, so no OAuth token is sent.`}
            />
          )}
          {!needed && !token && connection.status === 'Connected' && (
            <p className="text-muted">{t`The server has not asked for a token so far.`}</p>
          )}
          {token && <TokenView token={token} />}
          <ClientSettings connection={connection} />
        </div>
        <LatestFlow connection={connection} />
      </SplitView>
    </>
  );
}

function describeRefusal(hasToken: boolean, scope: string | undefined): string {
  if (!scope)
    return hasToken
      ? t`The server refused the token.`
      : t`The server refused a request without a token.`;
  return hasToken
    ? t`The server refused the token, and asks for the scope “${scope}”.`
    : t`The server refused a request without a token, and asks for the scope “${scope}”.`;
}
