// What HTTP brings besides messages: refusals, addresses and settings.
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { proxyFor } from '@/proxy/http/environment-proxy';
import { Guard } from '@/proxy/http/guard';
import { HostSignIn } from '@/proxy/tap/sign-in/host-sign-in';
import { Upstream } from '@/proxy/tap/upstream';
import { runs } from '../support/arbitraries';
import { mutated } from '../support/mutated';

/** A header arrives as one line of Latin-1. */
const asHeader = (text: string) => Buffer.from(text.replace(/[\0\r\n]/g, '')).toString('latin1');

test('any refusal has a cause, a fix and evidence', () => {
  const refusals = fc.record({
    status: fc.constantFrom(200, 302, 307, 400, 401, 403, 404, 413, 421, 500, 502),
    address: mutated('http://10.0.0.1:8000/mcp/', '/login?redirect_uri=a', 'mcp://a:b@[::1]/%E4'),
    body: mutated(
      '<html><title>Sign in</title><center>nginx</center><script>a</script>',
      '{"error":{"code":-32000,"message":"Invalid Host: a.test. No valid session ID"}}',
    ),
    method: fc.constantFrom('GET', 'POST'),
  });
  fc.assert(
    fc.property(refusals, ({ address, ...rest }) => {
      const location = asHeader(address);
      const headers = new Headers({ location, server: 'nginx', 'www-authenticate': location });
      const endpoint = rest.status === 200 ? address : undefined;
      const url = 'https://a.test/api/mcp';
      const { cause, fix, evidence } = diagnoseHttp({ ...rest, url, headers, endpoint });
      expect([cause, fix, evidence[0]].every(Boolean)).toBe(true);
      expect(cause + fix).not.toContain('undefined');
    }),
    runs(200),
  );
});

test("a tap changes nothing in a host's request for a token but the resource", () => {
  const url = 'https://a.test/mcp';
  const signIn = new HostSignIn(new Upstream(url, {}));
  const headers = { host: 'localhost:1', 'content-type': 'application/x-www-form-urlencoded' };
  const passed = (form: string) => signIn.bodyForServer({ headers }, Buffer.from(form)).toString();
  const others = (form: string) => form.split('&').filter((one) => !one.startsWith('resource='));
  const whole = 'code=a%20b&resource=http%3A%2F%2Flocalhost%3A1%2Fmcp&state=文';
  expect(new URLSearchParams(passed(whole)).get('resource')).toBe(url);
  fc.assert(
    fc.property(mutated(whole), (form) => {
      expect(others(passed(form))).toEqual(others(form.toWellFormed()));
    }),
    runs(150),
  );
});

test('a Host is accepted only if a browser would take it for localhost or an address', () => {
  const guard = new Guard({ token: undefined, host: undefined });
  fc.assert(
    fc.property(mutated('localhost:6274', '127.0.0.1:80', '[::1]:6274', 'a.test'), (host) => {
      const read = URL.parse(`http://${host}`);
      if (read && !guard.checkSource({ headers: { host } }))
        expect(read.hostname).toMatch(/^(?:localhost|[\d.]+|\[.*\])$/);
    }),
    runs(150),
  );
});

test('damaged proxy variables never send loopback, or a host that is exempt, through a proxy', () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const values = mutated('http://me:p%40ss@proxy.test:3128', 'socks5://[::1]:1080', '*.b.test:80');
  fc.assert(
    fc.property(values, values, (proxy, exempt) => {
      vi.stubEnv('https_proxy', proxy);
      vi.stubEnv('no_proxy', `${exempt.replaceAll('\0', '')},.a.test`);
      for (const host of ['localhost', 'api.a.test'])
        expect(proxyFor(new URL(`https://${host}`))).toBeUndefined();
      expect(proxyFor(new URL('https://c.test'))?.url?.protocol ?? 'http').toMatch(/^http|^socks/);
    }),
    runs(150),
  );
});
