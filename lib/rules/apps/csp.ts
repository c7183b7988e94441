import { CSP_KEYS, type CspKey, type DeclaredCsp } from '@/lib/apps/policy';
import { english, msg } from '@/lib/i18n/text';

const SOURCE = /^(?:(\w+):\/\/)?([^:/]+)(?::(\d+|\*))?(\/.*)?$/;
const DEFAULT_PORTS: Record<string, string> = { http: '80', ws: '80', https: '443', wss: '443' };
/** The schemes that a source with this scheme allows. A host serves a view over http or https. */
const SCHEMES: Record<string, string[]> = {
  http: ['http', 'https'],
  https: ['https'],
  ws: ['ws', 'wss', 'http', 'https'],
  wss: ['wss', 'https'],
};

/** The key of `csp` that extends a directive, if any does. */
export function keyForDirective(directive: string): CspKey | undefined {
  if (/^(?:script|style|img|font|media)-src/.test(directive)) return 'resourceDomains';
  if (directive === 'connect-src') return 'connectDomains';
  if (directive === 'frame-src') return 'frameDomains';
  return directive === 'base-uri' ? 'baseUriDomains' : undefined;
}

/** Undefined for a relative address, and for one such as `blob:` that `csp` cannot name. */
export function networkUrl(address: string, base?: string): URL | undefined {
  const whole = address.startsWith('//') ? `https:${address}` : address;
  const url = URL.canParse(whole, base) ? new URL(whole, base) : undefined;
  return url && /^(?:http|ws)s?:$/.test(url.protocol) ? url : undefined;
}

export function isRelative(address: string): boolean {
  return !/^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(address);
}

/** Whether a browser lets an address through under these valid entries of `csp`. */
export function allows(sources: string[], url: URL): boolean {
  const scheme = url.protocol.slice(0, -1);
  return sources.some((source) => {
    const [, named = 'http', name = '', port, path = '/'] = SOURCE.exec(source) ?? [];
    const host = name.toLowerCase();
    return (
      SCHEMES[named.toLowerCase()]?.includes(scheme) &&
      (host.startsWith('*.') ? url.hostname.endsWith(host.slice(1)) : url.hostname === host) &&
      (port === '*' || (port ?? DEFAULT_PORTS[scheme]) === (url.port || DEFAULT_PORTS[scheme])) &&
      (path.endsWith('/') ? url.pathname.startsWith(path) : url.pathname === path)
    );
  });
}

function mergedCsp(...all: Partial<DeclaredCsp>[]): Partial<DeclaredCsp> {
  const entries = CSP_KEYS.map(
    (key) => [key, [...new Set(all.flatMap((csp) => csp[key] ?? []))]] as const,
  );
  return Object.fromEntries(entries.filter(([, sources]) => sources.length > 0));
}

/** The entries of `csp` that `other` lacks. */
export function entriesBeyond(csp: DeclaredCsp, other: DeclaredCsp): string[] {
  return CSP_KEYS.flatMap((key) => csp[key].filter((source) => !other[key].includes(source)));
}

/** The line that declares all of these. It is valid in JSON, JavaScript and Python. */
export function cspLine(...all: Partial<DeclaredCsp>[]): string {
  return english`"csp": ${JSON.stringify(mergedCsp(...all)).replace(/(?<=["\]])[:,]/g, '$& ')}`;
}

export function declareCsp(...all: Partial<DeclaredCsp>[]): string {
  return msg`In _meta.ui of the content that resources/read returns, set ${cspLine(...all)}`;
}
