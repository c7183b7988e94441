'use client';

import { useEffect, useRef, useState, type ReactElement } from 'react';
import { ask, openBridge, useBridge } from '@/components/state/bridge';
import { followLanguage, useLanguage } from '@/components/state/language';
import { Callout } from '@/components/ui/callout';
import { messageOf } from '@/lib/errors';
import { localize, msg, t } from '@/lib/i18n/text';

interface Outcome {
  connection?: string;
  fault?: string;
}

const PENDING_TEXTS = {
  opening: msg`Finishing the sign-in…`,
  open: msg`Finishing the sign-in…`,
  lost: msg`mcp-inspect is not running. Start it, and sign in again.`,
  locked: msg`This browser does not have mcp-inspect's token. Open the link that it printed, and sign in from there.`,
};

/**
 * The OAuth redirect page. It passes its query to the proxy over the authenticated WebSocket, so
 * the proxy needs no route that works without mcp-inspect's token.
 */
export function SignInReturn(): ReactElement | null {
  const language = useLanguage();
  const link = useBridge((bridge) => bridge.link);
  const [outcome, setOutcome] = useState<Outcome>();
  const hasSentQuery = useRef(false);

  useEffect(followLanguage, []);
  useEffect(openBridge, []);
  useEffect(() => {
    if (link !== 'open' || hasSentQuery.current) return;
    hasSentQuery.current = true;
    const query = location.search;
    history.replaceState(null, '', location.pathname);
    ask('finishSignIn', { query }).then(
      ({ connection, succeeded }) => {
        setOutcome({
          connection,
          fault: succeeded
            ? undefined
            : msg`The Authorization panel shows which step failed, and why.`,
        });
        if (succeeded) close();
      },
      (error: unknown) => {
        setOutcome({ fault: messageOf(error) });
      },
    );
  }, [link]);

  if (language === undefined) return null;
  return (
    <main className="mx-auto max-w-lg space-y-3 px-5 pt-24">
      <h1 className="text-[15px] font-semibold">mcp-inspect</h1>
      {outcome?.fault ? (
        <Callout tone="bad" title={t`The sign-in failed.`}>
          <p>{localize(outcome.fault)}</p>
        </Callout>
      ) : (
        <p>
          {outcome ? t`You are signed in. You can close this tab.` : localize(PENDING_TEXTS[link])}
        </p>
      )}
      <a
        className="block text-accent underline"
        href={outcome?.connection ? `/?server=${outcome.connection}&panel=authorization` : '/'}
      >
        {t`Back to the inspector`}
      </a>
    </main>
  );
}
