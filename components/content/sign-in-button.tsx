import type { ReactElement } from 'react';
import { signIn } from '@/components/state/sign-in';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';

export function SignInButton({
  connection: { id, authorization },
}: {
  connection: ConnectionState;
}): ReactElement {
  return (
    <Button
      look={authorization.needed ? 'primary' : 'plain'}
      disabled={authorization.busy}
      onClick={() => {
        signIn(id);
      }}
    >
      Sign in
    </Button>
  );
}
