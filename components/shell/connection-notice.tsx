import type { ReactElement } from 'react';
import { DiagnosisView, DiagnosisDetails } from '@/components/content/diagnosis-view';
import { isReadOnly } from '@/components/content/read-only';
import { SignInButton } from '@/components/content/sign-in-button';
import { dispatch } from '@/components/state/notices';
import { useIsShownInResult } from '@/components/state/shown-crash';
import { Button } from '@/components/ui/button';
import { Callout, FoldedCallout } from '@/components/ui/callout';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import type { ServerSpec } from '@/lib/target/spec';

interface Props {
  connection: ConnectionState;
  className?: string;
  /** Set when the notice is shown above a panel, to leave the panel room. */
  isBrief?: boolean;
}

/** Why a connection failed, or what it is waiting for. */
export function ConnectionNotice({ connection, className, isBrief }: Props): ReactElement | null {
  const { id, spec, status, diagnosis, authorization } = connection;
  const signIn = authorization.needed && <SignInButton connection={connection} />;
  const isRepeat = useIsShownInResult(diagnosis);
  if (isRepeat && !signIn && !diagnosis?.suggestedUrl && !spec.servesAt) return null;
  if (!diagnosis) {
    if (!signIn || status !== 'Connected') return null;
    const refusal = msg`The server refused a request because it needs authorization.`;
    const scope =
      authorization.neededScope && msg`It asks for the scope “${authorization.neededScope}”.`;
    return (
      <Callout
        tone="warn"
        title={localize(scope ? `${refusal} ${scope}` : refusal)}
        className={className}
      >
        {signIn}
      </Callout>
    );
  }
  if (isReadOnly(connection)) {
    return (
      <FoldedCallout
        tone="warn"
        title={t`The recorded session ended with a failure: ${localize(diagnosis.cause)}`}
        className={className}
      >
        <DiagnosisDetails diagnosis={diagnosis} isBrief />
      </FoldedCallout>
    );
  }
  const { suggestedUrl } = diagnosis;
  const tone = status === 'Failed' ? 'bad' : suggestedUrl ? 'warn' : 'neutral';
  return (
    <DiagnosisView diagnosis={diagnosis} tone={tone} className={className} isBrief={isBrief}>
      {signIn}
      {suggestedUrl && (
        <Button
          look="primary"
          onClick={() => {
            dispatch('restart', { connection: id, spec: withAddress(spec, suggestedUrl) });
          }}
        >
          {t`Use ${maskUrl(suggestedUrl)}`}
        </Button>
      )}
      {spec.servesAt && (
        <Button
          onClick={() => {
            dispatch('restart', { connection: id, spec: { ...spec, servesAt: undefined } });
          }}
        >
          {t`Use stdio`}
        </Button>
      )}
      {status === 'Connecting' && (
        <Button
          onClick={() => {
            dispatch('disconnect', { connection: id });
          }}
        >
          {t`Cancel`}
        </Button>
      )}
    </DiagnosisView>
  );
}

function withAddress(spec: ServerSpec, url: string): ServerSpec {
  if (spec.target.kind !== 'url') return { ...spec, transport: undefined, servesAt: url };
  // Headers may hold credentials, so they are dropped if the new URL has another origin.
  const isSameOrigin = new URL(url).origin === new URL(spec.target.url).origin;
  return {
    ...spec,
    transport: undefined,
    headers: isSameOrigin ? spec.headers : undefined,
    target: { kind: 'url', url },
  };
}
