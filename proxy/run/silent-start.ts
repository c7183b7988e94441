import { setTimeout as delay } from 'node:timers/promises';
import type { Diagnosis } from '@/lib/diagnosis';
import { english } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { diagnoseOnlyHttp } from '@/proxy/diagnosis/wire';
import type { ProcessLink } from './process-link';

/** How long a server that has printed an address may still take to answer on stdio. */
const STDIO_GRACE_MS = 400;
/** The same, where serving only HTTP would be the server's failure. */
const STRICT_STDIO_GRACE_MS = 3000;
const STDIO_POLL_MS = 200;
const FLUSH_TEST_AFTER_MS = 1500;
/** The first copy of a server is given this long to answer after the second has. */
const FLUSH_TEST_MARGIN_MS = 300;

/** Another run that is to follow this one at once. */
export interface Retry {
  /** The address to dial in place of stdio. */
  servesAt?: string;
  /** Ports that the server prints, and that belong to other programs. */
  foreignPorts: string[];
}

interface Findings {
  fail: (diagnosis: Diagnosis) => void;
  retry: (retry: Retry) => void;
}

/** Looks for the reason why a started server does not answer, until it is closed. */
export class SilentStart {
  private readonly closed = new AbortController();
  private readonly searches: Promise<unknown>;

  constructor(
    private readonly process: ProcessLink,
    private readonly spec: ServerSpec,
    private readonly findings: Findings,
  ) {
    // A search rejects when it is closed. Without its finding, the start just goes on waiting.
    this.searches = Promise.allSettled(
      spec.servesAt ? [this.seekStdio()] : [this.seekHttp(), this.seekUnflushed()],
    );
  }

  /** Resolves once no process or socket of the search is left. */
  async close(): Promise<void> {
    this.closed.abort();
    await this.searches;
  }

  /**
   * A server may print the address of another MCP server, such as the one that it is a proxy for.
   * So it is ended first: the address is its own only if the port closes with it.
   */
  private async seekHttp(): Promise<void> {
    const { process, spec, findings } = this;
    const { signal } = this.closed;
    const mustUseStdio = spec.transport === 'stdio';
    const grace = mustUseStdio ? STRICT_STDIO_GRACE_MS : STDIO_GRACE_MS;
    const url = await process.addresses.endpoint(grace, signal);
    if (signal.aborted || process.hasSpoken) return;
    const output = process.output.lines;
    process.recordNote(
      english`mcp-inspect: MCP is served at ${url}, and stdio is silent. Stopping the server, to see if that port is its own.`,
    );
    await process.stop();
    const foreignPorts = await process.addresses.portsOfOthers();
    if (foreignPorts.includes(new URL(url).port)) findings.retry({ foreignPorts });
    else if (mustUseStdio) findings.fail(diagnoseOnlyHttp(url, output));
    else findings.retry({ servesAt: url, foreignPorts });
  }

  /** A server that served HTTP at its last start may have been changed to stdio since. */
  private async seekStdio(): Promise<void> {
    const { process } = this;
    const { signal } = this.closed;
    const { INITIALIZE } = await import('@/proxy/http/local-endpoint');
    process.writeUnrecorded(INITIALIZE);
    while (!process.output.lines.some((line) => /^\{.*"(?:jsonrpc|protocolVersion)"/.test(line)))
      await delay(STDIO_POLL_MS, undefined, { signal });
    if (!signal.aborted) this.findings.retry({ foreignPorts: [] });
  }

  private async seekUnflushed(): Promise<void> {
    const { process } = this;
    const { signal } = this.closed;
    await delay(FLUSH_TEST_AFTER_MS, undefined, { signal });
    const { diagnoseUnflushed } = await import('@/proxy/diagnosis/unflushed');
    const diagnosis = await diagnoseUnflushed(process.launch, signal);
    await delay(FLUSH_TEST_MARGIN_MS, undefined, { signal });
    if (diagnosis && !process.hasSpoken) this.findings.fail(diagnosis);
  }
}
