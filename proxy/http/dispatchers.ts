import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import type { Readable } from 'node:stream';
import { rootCertificates } from 'node:tls';
import { Agent, ProxyAgent, type Dispatcher } from 'undici';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { HeaderList } from '@/lib/protocol/transport';
import { isLoopbackHost } from '@/lib/target/loopback';
import type { ServerSpec } from '@/lib/target/spec';
import { expandHome } from '@/proxy/io/paths';
import { readTextFile } from '@/proxy/io/text-file';
import { proxyFor } from './environment-proxy';

export interface OutgoingRequest<Body = string | Buffer | undefined> {
  method: string;
  url: URL;
  headers: HeaderList;
  body: Body;
  signal: AbortSignal | null | undefined;
}

const LOOPBACK = [
  { address: '127.0.0.1', family: 4 },
  { address: '::1', family: 6 },
];

// A server may listen on either loopback address, whatever the hosts file says of `localhost`.
const lookupBothLoopbacks: LookupFunction = (hostname, options, done) => {
  if (isLoopbackHost(hostname)) done(null, LOOPBACK);
  else lookup(hostname, options, done);
};

/** One undici dispatcher for each origin, with that origin's proxy and TLS settings. */
export class Dispatchers {
  private readonly byOrigin = new Map<string, Dispatcher>();
  private readonly ca: string[] | undefined;

  constructor(
    private readonly serverOrigin: string,
    private readonly trust: Pick<ServerSpec, 'caFile' | 'insecure'>,
  ) {
    this.ca =
      trust.caFile === undefined
        ? undefined
        : [...rootCertificates, readCertificates(expandHome(trust.caFile))];
  }

  request({
    method,
    url,
    headers,
    body,
    signal,
  }: OutgoingRequest<OutgoingRequest['body'] | Readable>): Promise<Dispatcher.ResponseData> {
    const dispatcher = this.byOrigin.get(url.origin) ?? this.create(url);
    this.byOrigin.set(url.origin, dispatcher);
    const path = url.pathname + url.search;
    return dispatcher.request({
      origin: url.origin,
      path,
      method,
      headers: headers.flat(),
      body,
      signal,
    });
  }

  async destroy(): Promise<void> {
    await Promise.all(Array.from(this.byOrigin.values(), (dispatcher) => dispatcher.destroy()));
  }

  private create(url: URL): Dispatcher {
    const isExempt = this.trust.insecure === true && url.origin === this.serverOrigin;
    const tls = { ca: this.ca, ...(isExempt && { rejectUnauthorized: false }) };
    // A quiet stream is healthy, and requests have our own timeout.
    const options = {
      headersTimeout: 0,
      bodyTimeout: 0,
      autoSelectFamily: true,
      connect: { ...tls, lookup: lookupBothLoopbacks },
    };
    const proxy = proxyFor(url);
    if (!proxy) return new Agent(options);
    if (!proxy.url) throw new InputError(msg`${proxy.variable} is not a valid proxy URL.`);
    return new ProxyAgent({ ...options, uri: proxy.url.href, requestTls: tls, proxyTunnel: false });
  }
}

function readCertificates(file: string): string {
  const text = readTextFile(file);
  if (text.includes('-----BEGIN CERTIFICATE-----')) return text;
  throw new InputError(
    msg`${file} holds no certificate. Give a PEM file, which has a line -----BEGIN CERTIFICATE-----.`,
  );
}
