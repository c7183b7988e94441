import type { Command } from 'commander';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { msg, t } from '@/lib/i18n/text';
import { describeTarget, hasOwnCredential } from '@/lib/target/target';
import type { Connection } from '@/proxy/connection/connection';
import { Failure } from '@/proxy/driver/failure';
import { listenForCallback } from '@/proxy/oauth/callback-listener';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import { openBrowser } from '../open-browser';
import { portNumber } from '../server-options';
import { print, tell, tellDiagnosis } from '../terminal';
import { withServer } from '../with-server';

const DEFAULT_WAIT_MS = 300_000;

interface LoginFlags {
  port?: number;
  open: boolean;
  timeout?: number;
}

export function define(command: Command): void {
  command
    .option(
      '--port <number>',
      msg`port of the OAuth callback (default: 6274, or the next free)`,
      portNumber,
    )
    .option('--no-open', msg`print the sign-in URL without opening a browser`);
  defineCommon(command, undefined, [
    'https://example.com/mcp',
    'https://example.com/mcp --client-id my-app --scope "read write"',
    'mcp.json --server remote',
  ]);
}

export function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation<LoginFlags>(command, argv);
  return withServer(invocation, async (driver) => {
    const { connection } = driver;
    const { spec } = connection.state;
    const { target } = spec;
    if (target.kind !== 'url')
      throw new InputError(
        msg`OAuth is for servers that are reached over HTTP. Give the server's URL.`,
      );
    if (hasOwnCredential(spec))
      throw new InputError(
        msg`An Authorization header is used instead of OAuth. Remove the header to sign in.`,
      );
    await driver.connected().catch((error: unknown) => {
      if (!(error instanceof Failure && error.kind === 'authorization')) throw error;
    });

    // Sign in even if connecting worked, because the server's tools may still need a token.
    const { needed, token } = connection.authorizer.state;
    if (!(await signIn(connection, invocation.flags))) {
      const { failure, signInUrl, steps } = connection.authorizer.state;
      if (!needed && !token && !steps.some(({ ok }) => ok)) {
        tell(t`The server does not ask for a sign-in, and names no authorization server.`);
        return EXIT.ok;
      }
      tellDiagnosis(failure ?? diagnoseUnfinished(signInUrl));
      return EXIT.authorization;
    }
    await connection.restart();
    await driver.connected();
    const scope = connection.authorizer.state.token?.scope;
    const server = describeTarget(target);
    tell(
      scope ? t`Signed in to ${server}, with the scope "${scope}".` : t`Signed in to ${server}.`,
    );
    return EXIT.ok;
  });
}

function diagnoseUnfinished(signInUrl: string | undefined): Diagnosis {
  if (!signInUrl) return { cause: msg`The sign-in failed.`, evidence: [], fix: msg`Run it again.` };
  // A provider may show its refusal in the browser, and send nothing back.
  const hint = new URL(signInUrl).searchParams.has('resource')
    ? ` ${msg`If the browser showed an error about the "resource" parameter, such as AADSTS901002, add --omit-resource.`}`
    : '';
  return {
    cause: msg`The sign-in was not completed in time.`,
    evidence: [],
    fix: msg`Run it again.` + hint,
  };
}

async function signIn(
  { authorizer }: Connection,
  { port, open, timeout }: LoginFlags,
): Promise<boolean> {
  const callback = await listenForCallback(authorizer, port);
  try {
    if (await authorizer.signIn(callback.url)) return true;
    const { signInUrl } = authorizer.state;
    if (!signInUrl) return false;
    tell(t`Sign in at this address:`);
    print([[signInUrl]]);
    if (open) await openBrowser(signInUrl);
    return await callback.finished(timeout ?? DEFAULT_WAIT_MS);
  } finally {
    callback.close();
  }
}
