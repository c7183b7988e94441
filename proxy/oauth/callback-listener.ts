import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@/lib/i18n/text';
import { listen } from '@/proxy/http/listen';
import type { Authorizer } from './authorizer';

/** The same path as the page's callback, so that one registered redirect URI serves both. */
const CALLBACK_PATH = '/oauth/callback';

export interface CallbackListener {
  url: string;
  /** Whether the browser came back in time, and the sign-in succeeded. */
  finished(withinMs: number): Promise<boolean>;
  close(): void;
}

/** Receives the OAuth callback when there is no page. Accepts only the expected `state`. */
export async function listenForCallback(
  authorizer: Authorizer,
  port: number | undefined,
): Promise<CallbackListener> {
  let finish: (succeeded: boolean) => void;
  const finished = new Promise<boolean>((resolve) => (finish = resolve));

  async function handle({ url = '' }: IncomingMessage, response: ServerResponse): Promise<void> {
    const query = new URLSearchParams(
      url.startsWith(`${CALLBACK_PATH}?`) ? url.slice(CALLBACK_PATH.length) : '',
    );
    response.setHeader('Content-Type', 'text/plain; charset=utf-8');
    if (!authorizer.expectsCallback(query.get('state'))) {
      response.writeHead(400).end(t`No sign-in is waiting for this callback.`);
      return;
    }
    const succeeded = await authorizer.finishSignIn(query);
    response.end(
      succeeded
        ? t`You are signed in. You can close this tab.`
        : t`The sign-in failed. The terminal says why.`,
    );
    finish(succeeded);
  }

  const listening = await listen(port, undefined, (server) => {
    server.on('request', (request, response) => void handle(request, response));
  });
  return {
    url: `http://localhost:${listening.port}${CALLBACK_PATH}`,
    finished: (withinMs) => Promise.race([finished, delay(withinMs, false, { ref: false })]),
    close() {
      for (const server of listening.servers) server.close();
    },
  };
}
