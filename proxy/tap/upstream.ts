import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { english } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import type { HeaderList } from '@/lib/protocol/transport';
import { isLoopbackHost } from '@/lib/target/loopback';
import type { ServerSpec } from '@/lib/target/spec';
import { Dispatchers, type OutgoingRequest } from '@/proxy/http/dispatchers';
import { describeNetworkError, headerListOf } from '@/proxy/http/exchange';
import { replyText } from '@/proxy/http/loopback-service';
import { userHeaders } from '@/proxy/http/user-headers';

/** Hop-by-hop headers, and Accept-Encoding, so that bodies come as text that can be recorded. */
const NOT_PASSED = new Set(
  'host connection keep-alive proxy-connection proxy-authorization te trailer transfer-encoding upgrade expect accept-encoding'.split(
    ' ',
  ),
);

/** The one origin that a tap reaches, and what changes in a request and a response on the way. */
export class Upstream {
  readonly url: URL;
  readonly dispatchers: Dispatchers;
  /** The headers that the user gave the tap. */
  readonly ownHeaders: HeaderList;

  constructor(address: string, spec: ServerSpec) {
    this.url = new URL(address);
    this.ownHeaders = [...new Headers(userHeaders(this.url, spec))];
    this.dispatchers = new Dispatchers(this.url.origin, spec);
  }

  /** A path on the tap leads to the same path upstream. Resolving `//name` against a base would leave the origin. */
  urlFor({ url = '/' }: IncomingMessage): URL {
    return new URL(this.url.origin + url);
  }

  /** Whether the user gave the tap a header of this name, which replaces the host's. */
  replaces(name: string): boolean {
    return this.ownHeaders.some(([own]) => own === name);
  }

  /** A host's request as it is sent to `url`. */
  forwarded(
    { method = 'GET', headersDistinct }: IncomingMessage,
    url: URL,
  ): Omit<OutgoingRequest, 'body' | 'signal'> {
    const passed = headerListOf(headersDistinct)
      .filter(
        ([name]) => !NOT_PASSED.has(name) && name !== 'content-length' && !this.replaces(name),
      )
      .map(([name, value]): HeaderList[number] => [
        name,
        name === 'origin' ? this.url.origin : value,
      ]);
    return { method, url, headers: [...passed, ...this.ownHeaders] };
  }

  responseHeaders(received: HeaderList, tapOrigin: string): HeaderList {
    return received
      .filter(([name]) => !NOT_PASSED.has(name))
      .map(([name, value]) => [
        name,
        name === 'location' ? this.throughTap(value, tapOrigin) : value,
      ]);
  }

  /** Turns an address upstream into the same address on the tap. Other addresses are kept. */
  throughTap(address: string, tapOrigin: string): string {
    const url = URL.parse(address);
    return url && this.isAt(url) ? tapOrigin + url.pathname + url.search : address;
  }

  isAt(url: URL): boolean {
    const isSameHost =
      url.hostname === this.url.hostname ||
      [url, this.url].every(({ hostname }) => isLoopbackHost(hostname));
    return isSameHost && url.port === this.url.port;
  }

  /** Passes on a request that is too large to record, and its response, without holding either. */
  async passUnrecorded(
    url: URL,
    request: IncomingMessage,
    body: Readable,
    response: ServerResponse,
  ): Promise<void> {
    const outgoing = { ...this.forwarded(request, url), body, signal: hostLeft(response) };
    const length = request.headers['content-length'];
    if (length) outgoing.headers.push(['content-length', length]);
    try {
      const answer = await this.dispatchers.request(outgoing);
      const passed = this.responseHeaders(headerListOf(answer.headers), tapOriginOf(request));
      // The answer may come before the whole body was read, and the rest must not pass for a request.
      response
        .writeHead(answer.statusCode, [...passed.flat(), 'connection', 'close'])
        .flushHeaders();
      await pipeline(answer.body, response);
    } catch (error) {
      this.replyUnreachable(response, error);
    }
  }

  /** Once a response has begun, only a broken connection can tell the host that it is incomplete. */
  replyUnreachable(response: ServerResponse, error: unknown): void {
    const reason = english`The tap cannot reach ${maskUrl(this.url.href)}: ${describeNetworkError(error)}`;
    if (response.headersSent) response.destroy();
    else replyText(response, 502, reason);
  }
}

/** The tap's origin, as this host spells it. */
export function tapOriginOf({ headers }: IncomingMessage): string {
  return `http://${headers.host ?? ''}`;
}

/** Fires if the host closes the response before its end. */
export function hostLeft(response: ServerResponse): AbortSignal {
  const left = new AbortController();
  response.on('close', () => {
    if (!response.writableEnded) left.abort();
  });
  return left.signal;
}
