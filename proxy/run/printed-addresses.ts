import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { printedAddress } from '@/proxy/diagnosis/printed-address';

const RETRY_MS = 50;
const MAX_ADDRESSES = 12;
const ACCESS_LOG = /\b(?:GET|POST) \//;

/** The loopback addresses that a starting server has printed, and which of them serves MCP. */
export class PrintedAddresses {
  /** The latest that was seen to accept connections. */
  listening: string | undefined;
  private readonly printed: URL[] = [];
  private readonly probed = new Set<URL>();
  private readonly events = new EventEmitter<{ printed: [] }>();

  /** `foreignPorts` are known to belong to other programs. */
  constructor(private readonly foreignPorts: readonly string[]) {}

  read(line: string): void {
    const address = this.printed.length < MAX_ADDRESSES && printedAddress(line);
    if (!address || this.printed.some(({ href }) => href === address)) return;
    const url = new URL(address);
    if (this.foreignPorts.includes(url.port)) return;
    this.printed.unshift(url);
    this.events.emit('printed');
  }

  /** Whether a line logs a request of our search, which a host would never have sent. */
  isLogOfProbe(line: string): boolean {
    return this.probed.size > 0 && ACCESS_LOG.test(line);
  }

  /** Resolves once MCP is served at a printed address, though maybe by another program. */
  async endpoint(afterMs: number, signal: AbortSignal): Promise<string> {
    if (this.printed.length === 0) await once(this.events, 'printed', { signal });
    // A server that also speaks stdio gets this long to answer there, and is then never probed.
    await delay(afterMs, undefined, { signal });
    for (;;) {
      const found = await this.probe(this.printed, [], signal);
      if (found) return found;
      await delay(RETRY_MS, undefined, { signal });
    }
  }

  /** Resolves once the server listens at `expected`, or serves MCP at another port that it printed. */
  async opened(expected: string, signal: AbortSignal): Promise<string> {
    const { isListening } = await import('@/proxy/http/local-endpoint');
    const { port, pathname } = new URL(expected);
    while (!(await isListening(expected))) {
      const others = this.printed.filter((url) => url.port !== port);
      const moved = await this.probe(others, [pathname], signal);
      if (moved) return moved;
      await delay(RETRY_MS, undefined, { signal });
    }
    return expected;
  }

  /** Once the server has ended: a port that is still open was never its own. */
  async portsOfOthers(): Promise<string[]> {
    const { isListening } = await import('@/proxy/http/local-endpoint');
    const open = await Promise.all(
      this.printed.map(async ({ href, port }) => ((await isListening(href)) ? [port] : [])),
    );
    return [...this.foreignPorts, ...open.flat()];
  }

  private async probe(
    urls: URL[],
    paths: string[],
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const { isListening, mcpEndpointAt } = await import('@/proxy/http/local-endpoint');
    for (const url of urls.filter((one) => !this.probed.has(one))) {
      if (!(await isListening(url.href))) continue;
      this.listening = url.href;
      const samePort = this.printed.filter(({ port }) => port === url.port);
      for (const one of samePort) this.probed.add(one);
      const printedPaths = samePort.map(({ pathname }) => pathname);
      const found = await mcpEndpointAt(url.origin, [...printedPaths, ...paths], signal);
      if (found) return found;
    }
    return undefined;
  }
}
