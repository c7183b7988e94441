import { parseCookie } from 'undici';
import type { HeaderList } from '@/lib/protocol/transport';
import { RecentMap } from '@/lib/recent-map';

const MAX_COOKIES = 50;

interface StoredCookie {
  name: string;
  value: string;
  path: string;
  expiresAt: number;
}

/** The cookies of one origin, in memory, so that a balancer can keep a session on one instance. */
export class CookieJar {
  private readonly cookies = new RecentMap<string, StoredCookie>(MAX_COOKIES);

  constructor(private readonly origin: string) {}

  store(url: URL, responseHeaders: HeaderList): void {
    if (url.origin !== this.origin) return;
    for (const [header, text] of responseHeaders) {
      const cookie = header === 'set-cookie' && parseCookie(text);
      if (!cookie || cookie.name === '') continue;
      const { name, value, maxAge, expires = Infinity } = cookie;
      const path = cookie.path ?? (url.pathname.replace(/\/[^/]*$/, '') || '/');
      const expiresAt = maxAge === undefined ? Number(expires) : Date.now() + maxAge * 1000;
      this.cookies.set(`${name};${path}`, { name, value, path, expiresAt });
    }
  }

  /** Adds to the Cookie header. A cookie that the user has put there is not replaced. */
  addTo(headers: Headers, url: URL): void {
    if (this.cookies.size === 0 || url.origin !== this.origin) return;
    const own = headers.get('cookie')?.split(/;\s*/) ?? [];
    const kept = [...this.cookies.values()]
      .filter(({ expiresAt }) => !(expiresAt <= Date.now()))
      .filter(({ path }) => `${url.pathname}/`.startsWith(path.replace(/\/?$/, '/')))
      .filter(({ name }) => !own.some((pair) => pair.startsWith(`${name}=`)))
      .map(({ name, value }) => `${name}=${value}`);
    if (kept.length > 0) headers.set('cookie', [...own, ...kept].join('; '));
  }
}
