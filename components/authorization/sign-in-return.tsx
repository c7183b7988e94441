'use client';

import { useEffect, useRef, useState, type ReactElement } from 'react';
import { ask, openBridge, useBridge } from '@/components/state/bridge';
import { Callout } from '@/components/ui/callout';
import { messageOf } from '@/lib/errors';

interface Ending {
  connection?: string;
  fault?: string;
}

const NO_ENDING_YET = {
  opening: 'Finishing the sign-in…',
  open: 'Finishing the sign-in…',
  lost: 'mcp-inspect is not running. Start it, and sign in again.',
  locked:
    "This browser does not have mcp-inspect's token. Open the link that it printed, and sign in from there.",
};

/**
 * Where the authorization server sends the browser back. It is a page like any other, and hands the
 * answer over the guarded socket, so the proxy needs no route without the token.
 */
export function SignInReturn(): ReactElement {
  const link = useBridge((bridge) => bridge.link);
  const [ending, setEnding] = useState<Ending>();
  const handedOver = useRef(false);

  useEffect(openBridge, []);
  useEffect(() => {
    if (link !== 'open' || handedOver.current) return;
    handedOver.current = true;
    const query = location.search;
    history.replaceState(null, '', location.pathname);
    ask('finishSignIn', { query }).then(
      ({ connection, succeeded }) => {
        setEnding({
          connection,
          fault: succeeded ? undefined : 'The Authorization panel says at which step, and why.',
        });
        if (succeeded) close();
      },
      (error: unknown) => {
        setEnding({ fault: messageOf(error) });
      },
    );
  }, [link]);

  return (
    <main className="mx-auto max-w-lg space-y-3 px-5 pt-24">
      <h1 className="text-[15px] font-semibold">mcp-inspect</h1>
      {ending?.fault ? (
        <Callout tone="bad" title="The sign-in failed.">
          <p>{ending.fault}</p>
        </Callout>
      ) : (
        <p>{ending ? 'You are signed in. You can close this tab.' : NO_ENDING_YET[link]}</p>
      )}
      <a
        className="block text-accent underline"
        href={ending?.connection ? `/?server=${ending.connection}&panel=authorization` : '/'}
      >
        Back to the inspector
      </a>
    </main>
  );
}
