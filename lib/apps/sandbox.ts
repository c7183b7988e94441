/** The key under which the script that we put into a view posts a report, or a signal, to the page. */
export const PROBE_KEY = 'mcp-inspect';

/** `started` comes with a port. The probe answers each message on that port with `alive`. */
export const PROBE_SIGNALS = ['started', 'loaded', 'alive'] as const;
export type ProbeSignal = (typeof PROBE_SIGNALS)[number];
export const MS_BETWEEN_PINGS = 1000;

/**
 * The origin of views, for a page that was opened under this host name. On loopback it has the other
 * name: a browser gives another site its own process, so a view that hangs cannot freeze the page.
 */
export function sandboxOrigin(pageHostname: string, port: number): string {
  if (pageHostname === 'localhost') return `http://127.0.0.1:${port}`;
  const isLoopback = pageHostname === '127.0.0.1' || pageHostname === '[::1]';
  return `http://${isLoopback ? 'localhost' : pageHostname}:${port}`;
}
