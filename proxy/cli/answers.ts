import { localize, msg, t } from '@/lib/i18n/text';
import { stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import { declined, type Answerer } from '@/proxy/driver/driver';
import { tell } from './terminal';

const QUOTE_LENGTH = 200;

/** Declines every question from the server, and prints the reason. */
export function decliningAnswerer(reason: string): Answerer {
  return (method, params) => {
    const message = stringAt(params, 'message');
    const request = message ? `${method}, ${quoted(message, QUOTE_LENGTH)}` : method;
    tell(t`Declined the server's ${request}: ${localize(reason)}`);
    return Promise.resolve(declined(method));
  };
}

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** `signalNow` gives the signal that withdraws a question which comes now. */
export function terminalAnswerer(signalNow?: () => AbortSignal | undefined): Answerer {
  if (!canAsk()) return decliningAnswerer(msg`there is no terminal to answer it in.`);
  let previous: Promise<unknown> = Promise.resolve();
  // A round of input may bring several questions at once.
  return (method: string, params: Json): Promise<JsonObject | undefined> => {
    const signal = signalNow?.();
    const answer = previous.then(async () =>
      (await import('./ask-user')).askUser(method, params, signal),
    );
    previous = answer;
    return answer;
  };
}
