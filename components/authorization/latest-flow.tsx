import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ExternalLink } from '@/components/ui/external-link';
import { rich } from '@/components/ui/rich';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { FlowSteps } from './flow-steps';

export function LatestFlow({
  connection: { id, authorization },
}: {
  connection: ConnectionState;
}): ReactElement {
  const { busy, isSigningIn, signInUrl, steps, failure } = authorization;
  return (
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
  );
}
