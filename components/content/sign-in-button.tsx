import type { ReactElement } from 'react';
import { signIn } from '@/components/state/sign-in';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';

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
      {t`Sign in`}
    </Button>
  );
}
