import { ask } from './bridge';
import { showNotice } from './notices';
import { goTo } from './route';

export function redirectUrl(): string {
  return `${location.origin}/oauth/callback`;
}

/** Starts a sign-in, and shows it. If the browser blocks the new tab, the panel has the link. */
export function signIn(connection: string): void {
  goTo({ panel: 'authorization', item: undefined, form: undefined });
  ask('signIn', { connection, redirectUrl: redirectUrl() }).then((url) => {
    if (url) open(url, '_blank', 'noopener,noreferrer');
  }, showNotice);
}
