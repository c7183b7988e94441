import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { msg } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import type { ServerSpec } from '@/lib/target/spec';
import type { OutgoingRequest } from '@/proxy/http/dispatchers';
import { headerListOf } from '@/proxy/http/exchange';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { readBody } from '@/proxy/io/read-body';
import { wireText } from '@/proxy/io/wire-text';
import { Frame } from '@/proxy/pipeline/frame';
import { Pipeline, type Step } from '@/proxy/pipeline/pipeline';
import { Clients } from './clients';
import { endpointRewriter } from './endpoint-rewriter';
import { withoutLength } from './response-relay';
import { HostSignIn } from './sign-in/host-sign-in';
import { SignInNotices } from './sign-in/notices';
import type { TapLog } from './tap-log';
import { TappedExchange } from './tapped-exchange';
import { tapOriginOf, Upstream } from './upstream';

const OWN_TOKEN_REFUSED = msg`The server refused the Authorization header that the tap was started with. That header replaces the host's, so signing in from the host cannot help. Start the tap with a new token, or with none.`;

/** A reverse proxy to one server's origin, which records what passes. */
export class HttpTap {
  readonly upstream: Upstream;
  /** Undefined if the tap has its own Authorization, which would replace any token that the host got. */
  private readonly signIn: HostSignIn | undefined;
  private readonly openRuns = new Set<Pipeline>();
  /** Over HTTP+SSE, the exchange whose stream carries a run's answers. */
  private readonly sseStreams = new WeakMap<Pipeline, TappedExchange>();
  private readonly clients = new Clients(() => this.beginRun());

  constructor(
    address: string,
    spec: ServerSpec,
    private readonly log: TapLog,
    private readonly steps: readonly Step[] = [],
  ) {
    this.upstream = new Upstream(address, spec);
    const notices = new SignInNotices((message) => {
      log.warnOnce(message);
    });
    if (!this.upstream.replaces('authorization'))
      this.signIn = new HostSignIn(this.upstream, notices);
  }

  async handle(request: IncomingMessage, sent: Buffer, response: ServerResponse): Promise<void> {
    const forwarded = this.upstream.forwarded(request, this.urlFor(request));
    const tapOrigin = tapOriginOf(request);
    const location = this.signIn?.browserTarget(forwarded.method, forwarded.url, tapOrigin);
    if (location !== undefined) {
      response.writeHead(302, { location }).end();
      return;
    }
    const bytes = this.signIn?.bodyForServer(request, sent) ?? sent;
    const frame = new Frame(wireText(bytes));
    const run = this.clients.runOf(request, frame.messages[0]);
    // A server that is its own authorization server gets OAuth's forms through the tap too.
    const body = frame.messages.length > 0 ? frame : frame.text.raw || undefined;
    const exchange = new TappedExchange(run, { ...forwarded, body }, response, () => {
      this.log.warnOfOverlong();
    });
    const { recorder, signal } = exchange;
    const delivered = recorder.sent && (await run.afterSteps(recorder.sent));
    if (recorder.sent && !delivered) {
      await exchange.leaveUnanswered(this.sseStreams.has(run));
      return;
    }
    const replacement = delivered?.from === 'inspector' ? delivered.frame.text.raw : undefined;
    if (delivered?.to === 'client') {
      exchange.answer(delivered.frame.text.raw, this.sseStreams.get(run));
      return;
    }
    try {
      const outgoing = { ...forwarded, body: replacement ?? (body && bytes), signal };
      await this.forward(outgoing, exchange, run, tapOrigin);
    } catch (error) {
      exchange.fail(error);
      this.upstream.replyUnreachable(response, error);
    }
    const { method, status = Infinity, endpoint } = recorder.exchange;
    if (recorder.sent)
      this.signIn?.notices.answered(status, request.headers.authorization, tapOrigin);
    if (!this.signIn && status === 401) this.log.warnOnce(OWN_TOKEN_REFUSED);
    // Over HTTP+SSE, the stream that names the endpoint is the session.
    if (endpoint !== undefined || (method === 'DELETE' && status < 300)) this.endRun(run);
  }

  /** The tap's root leads to the server's own address. */
  urlFor(request: IncomingMessage): URL {
    const { upstream } = this;
    const given = upstream.urlFor(request);
    const isMain = given.pathname === '/' || given.pathname === upstream.url.pathname;
    const url = isMain ? new URL(upstream.url) : given;
    if (isMain) for (const [name, value] of given.searchParams) url.searchParams.set(name, value);
    return url;
  }

  async close(): Promise<void> {
    await this.upstream.dispatchers.destroy();
    for (const run of this.openRuns) this.endRun(run);
  }

  private async forward(
    request: OutgoingRequest,
    exchange: TappedExchange,
    run: Pipeline,
    tapOrigin: string,
  ): Promise<void> {
    const { statusCode, headers, body } = await this.upstream.dispatchers.request(request);
    const session = headers['mcp-session-id'];
    if (typeof session === 'string') this.clients.bindSession(session, run);
    const received = headerListOf(headers);
    exchange.recorder.head(statusCode, received);

    const throughTap = (address: string): string => this.upstream.throughTap(address, tapOrigin);
    const mayNameEndpoint = request.method === 'GET' && exchange.recorder.isStream;
    const { signIn } = this;
    const ledThroughTap = this.upstream.responseHeaders(received, tapOrigin);
    const passed = signIn?.withChallenge(ledThroughTap, tapOrigin) ?? ledThroughTap;
    const isDocument = request.method === 'GET' && statusCode === 200 && !mayNameEndpoint;
    if (isDocument && signIn?.isMetadataAt(request.url)) {
      const whole = await readBody(body);
      if (!whole) throw new FrameTooLargeError();
      const forHost = await signIn.metadataForHost(whole, tapOrigin);
      const fitting = forHost === whole ? passed : withoutLength(passed);
      await exchange.relay(Readable.from([whole]), fitting, () => forHost);
      return;
    }
    const rewrite = mayNameEndpoint ? endpointRewriter(throughTap) : (chunk: Buffer) => chunk;
    await exchange.relay(
      body,
      mayNameEndpoint ? withoutLength(passed) : passed,
      rewrite,
      (address) => {
        this.sseStreams.set(run, exchange);
        const endpoint = URL.parse(address, request.url);
        if (endpoint) this.clients.bindEndpoint(endpoint.pathname + endpoint.search, run);
      },
    );
  }

  private beginRun(): Pipeline {
    const run = new Pipeline(this.log, this.steps);
    const url = maskUrl(this.upstream.url.href);
    this.openRuns.add(run);
    run.lifecycle({ phase: 'start', target: url, url, tap: true });
    return run;
  }

  private endRun(run: Pipeline): void {
    if (this.openRuns.delete(run)) run.lifecycle({ phase: 'end' });
  }
}
