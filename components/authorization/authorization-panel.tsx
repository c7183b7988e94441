import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { SignInButton } from '@/components/content/sign-in-button';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ExternalLink } from '@/components/ui/external-link';
import { rich } from '@/components/ui/rich';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { hasOwnCredential } from '@/lib/target/target';
import { ClientSettings } from './client-settings';
import { FlowSteps } from './flow-steps';
import { TokenView } from './token-view';

export function AuthorizationPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, spec, authorization } = connection;
  const { token, needed, neededScope, busy, isSigningIn, signInUrl, steps, failure } =
    authorization;
  return (
    <SplitView id="authorization" size="45%">
      <div tabIndex={0} className="space-y-3 overflow-auto p-3.5">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="mr-auto text-[15px] font-semibold">
            {token ? t`Signed in` : t`Not signed in`}
          </h2>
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
        {hasOwnCredential(spec) && (
          <Callout
            tone="neutral"
            title={t`Your own Authorization header is sent, so no OAuth token is sent.`}
          />
        )}
        {needed && <p className="text-warn">{describeRefusal(token !== undefined, neededScope)}</p>}
        {!needed && !token && connection.status === 'Connected' && (
          <p className="text-muted">{t`The server has not asked for a token so far.`}</p>
        )}
        {token && <TokenView token={token} />}
        <ClientSettings connection={connection} />
      </div>
      <div tabIndex={0} className="space-y-3 overflow-auto p-3.5">
        <div className="flex min-h-7 items-center justify-between">
          <h2 className="font-semibold">{t`The latest flow`}</h2>
          {isSigningIn && (
            <Button
              onClick={() => {
                dispatch('cancelSignIn', { connection: id });
              }}
            >
              {t`Cancel sign-in`}
            </Button>
          )}
        </div>
        {failure && <DiagnosisView diagnosis={failure} />}
        {signInUrl && (
          <Callout tone="neutral" title={t`Waiting for you to sign in, in the tab that opened.`}>
            <p>
              {rich`If no tab opened, ${(
                <ExternalLink href={signInUrl}>{t`open the sign-in page`}</ExternalLink>
              )} at ${new URL(signInUrl).host}.`}
            </p>
          </Callout>
        )}
        {steps.length > 0 ? (
          <FlowSteps connection={id} steps={steps} hasFailed={failure !== undefined} />
        ) : (
          <p className="text-muted">
            {busy ? t`Working…` : t`Sign in, and each request and answer appears here.`}
          </p>
        )}
      </div>
    </SplitView>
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
