import { isLoopbackHost } from '@/lib/target/loopback';

/** An HTTP proxy that the user's environment names. */
export interface EnvironmentProxy {
  /** The variable that names it, as it is spelled in the environment. */
  variable: string;
  /** Undefined if the variable's value is not a valid proxy URL. */
  url: URL | undefined;
}

/** The proxy through which a request to this address goes. Loopback always goes direct. */
export function proxyFor(target: URL): EnvironmentProxy | undefined {
  if (isLoopbackHost(target.hostname) || target.hostname === '0.0.0.0') return undefined;
  const names = target.protocol === 'https:' ? ['https_proxy', 'http_proxy'] : ['http_proxy'];
  const variable = names.map(variableNamed).find((name) => process.env[name]?.trim());
  if (variable === undefined || isExempt(target)) return undefined;

  const value = process.env[variable]?.trim() ?? '';
  // Like curl and Python, this takes a bare host and port for an HTTP proxy.
  const url = URL.parse(value.includes('://') ? value : `http://${value}`);
  return { variable, url: url && /^(?:https?|socks5?):$/.test(url.protocol) ? url : undefined };
}

/** Picks the lower-case variable if it is set, as curl and Node do, or else the upper-case one. */
export function variableNamed(lowerCase: string): string {
  return Object.keys(process.env).includes(lowerCase) ? lowerCase : lowerCase.toUpperCase();
}

function isExempt({ hostname, port, protocol }: URL): boolean {
  const targetPort = port || (protocol === 'https:' ? '443' : '80');
  const entries = (process.env[variableNamed('no_proxy')] ?? '').toLowerCase().split(/[,\s]+/);
  return entries.some((entry) => {
    const [, host = entry, onlyPort = targetPort] = /^(.+):(\d+)$/.exec(entry) ?? [];
    const domain = host.replace(/^\*?\./, '');
    const isSameHost = hostname === domain || (domain !== '' && hostname.endsWith(`.${domain}`));
    return entry === '*' || (isSameHost && onlyPort === targetPort);
  });
}
