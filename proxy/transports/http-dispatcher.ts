import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { Agent, type Dispatcher } from 'undici';
import { isLoopbackHost } from '@/lib/target/loopback';

const LOOPBACK = [
  { address: '127.0.0.1', family: 4 },
  { address: '::1', family: 6 },
];

// A server may listen on either loopback address, whatever the hosts file says of `localhost`.
const lookupBothLoopbacks: LookupFunction = (hostname, options, done) => {
  if (isLoopbackHost(hostname)) done(null, LOOPBACK);
  else lookup(hostname, options, done);
};

export function createDispatcher(): Dispatcher {
  return new Agent({
    // A quiet stream is healthy, and requests have our own timeout.
    headersTimeout: 0,
    bodyTimeout: 0,
    autoSelectFamily: true,
    connect: { lookup: lookupBothLoopbacks },
  });
}
