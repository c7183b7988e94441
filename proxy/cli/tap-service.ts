import type { IncomingMessage } from 'node:http';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { isLoopbackHost } from '@/lib/target/loopback';
import { serveOnLoopback, type Handler } from '@/proxy/http/loopback-service';
import type { TapLog } from '@/proxy/tap/tap-log';
import type { Upstream } from '@/proxy/tap/upstream';
import { EXIT } from './exit-codes';
import { nextStopSignal } from './stop-signals';
import { print, tellLocalized } from './terminal';

interface TapService {
  port: number;
  /** What the tap leads to. */
  target: URL;
  /** The path of the address to give the host. */
  path: string;
  /** Says what to do with that address. */
  advice: string;
  openLog: () => TapLog;
  createTap: (log: TapLog) => {
    upstream: Upstream;
    handle: Handler;
    urlFor: (request: IncomingMessage) => URL;
    close: () => Promise<void>;
  };
}

/** Runs a tap that listens on a port, until the user stops it. */
export async function serveTap(options: TapService): Promise<number> {
  const service = await serveOnLoopback(
    options.port,
    (...exchange) => tap.handle(...exchange),
    (request, body, response) => {
      log.warnOfOverlong();
      return tap.upstream.passUnrecorded(tap.urlFor(request), request, body, response);
    },
  );
  const { hostname, port } = options.target;
  if (isLoopbackHost(hostname) && port === String(options.port)) {
    service.close();
    throw new InputError(
      msg`The tap would listen on port ${port}, where its target is, and so send each request to itself. Give it the real address, or choose another port with --port.`,
    );
  }
  // Open the trace after listening, so that a port in use leaves no empty trace behind.
  const log = options.openLog();
  const tap = options.createTap(log);
  const stop = nextStopSignal();
  print([[service.origin + options.path]]);
  const recording = log.path ? [msg`Recording to ${log.path}.`] : [];
  tellLocalized([options.advice, ...recording, msg`Press Ctrl+C to stop.`].join(' '));
  await stop;
  service.close();
  await tap.close();
  log.flush();
  return EXIT.ok;
}
