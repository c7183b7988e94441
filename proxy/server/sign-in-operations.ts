import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

type SignInOperation = 'signIn' | 'finishSignIn' | 'cancelSignIn' | 'refreshToken' | 'signOut';

export function signInOperations(workspace: Workspace): Pick<Handlers, SignInOperation> {
  return {
    signIn: async ({ connection: id, redirectUrl }) => {
      const connection = workspace.get(id);
      if (await connection.authorizer.signIn(redirectUrl)) void connection.resumeAuthorized();
      return connection.state.authorization.signInUrl ?? null;
    },
    finishSignIn: async ({ query }) => {
      const answer = new URLSearchParams(query);
      const connection = workspace.all.find(({ authorizer }) =>
        authorizer.expectsCallback(answer.get('state')),
      );
      if (!connection)
        throw new InputError(
          msg`No sign-in is waiting for this callback: its "state" is missing, wrong or already used. Sign in again.`,
        );
      const succeeded = await connection.authorizer.finishSignIn(answer);
      if (succeeded) void connection.resumeAuthorized();
      return { connection: connection.id, succeeded };
    },
    cancelSignIn: ({ connection }) => {
      workspace.get(connection).authorizer.cancelSignIn();
    },
    refreshToken: async ({ connection }) => {
      await workspace.get(connection).authorizer.renew();
    },
    signOut: async ({ connection: id }) => {
      const connection = workspace.get(id);
      await connection.disconnect();
      await connection.authorizer.signOut();
    },
  };
}
