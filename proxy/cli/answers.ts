import { stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import { declined, type Answerer } from '@/proxy/driver/driver';
import { tell } from './terminal';

const QUOTE_LENGTH = 200;

/** Declines every question from the server, and prints the reason. */
export function decliningAnswerer(reason: string): Answerer {
  return (method, params) => {
    const message = stringAt(params, 'message');
    tell(
      `Declined the server's ${method}${message ? `, ${quoted(message, QUOTE_LENGTH)}` : ''}: ${reason}`,
    );
    return Promise.resolve(declined(method));
  };
}

export function terminalAnswerer(): Answerer {
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    return decliningAnswerer('there is no terminal to answer it in.');
  let previous: Promise<unknown> = Promise.resolve();
  // A round of input may bring several questions at once.
  return (method: string, params: Json): Promise<JsonObject | undefined> => {
    const answer = previous.then(async () => (await import('./ask-user')).askUser(method, params));
    previous = answer;
    return answer;
  };
}
