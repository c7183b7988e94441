// The taps that listen on a port, without the cost of starting the program.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveOnLoopback } from '@/proxy/http/loopback-service';
import { Trace } from '@/proxy/store/trace';
import { TraceFile } from '@/proxy/store/trace-file';
import { HttpTap } from '@/proxy/tap/http-tap';
import { ModelTap } from '@/proxy/tap/model-tap';
import { TapLog } from '@/proxy/tap/tap-log';
import { Upstream } from '@/proxy/tap/upstream';
import { scratchFolder, type Defer } from './paths';

export function httpTapInProcess(url: string, defer: Defer, settings = {}, steps = []) {
  const spec = { target: { kind: 'url', url }, ...settings };
  return serveTap((log) => new HttpTap(url, spec, log, steps), defer);
}

export function modelTapInProcess(url: string, defer: Defer) {
  const upstream = new Upstream(url, { target: { kind: 'url', url } });
  return serveTap((log) => new ModelTap(upstream, log), defer);
}

async function serveTap(create: (log: TapLog) => HttpTap | ModelTap, defer: Defer) {
  const path = join(scratchFolder(defer), 'tap.jsonl');
  const [warnings, file] = [[], new TraceFile(path, 'record')];
  const log = new TapLog(
    () => file,
    (message) => warnings.push(message),
  );
  const tap = create(log);
  const service = await serveOnLoopback(0, (...exchange) => tap.handle(...exchange));
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= (service.close(), tap.close()));
  defer(() => stop().then(() => file.lines.close()));

  const text = () => (log.flush(), readFileSync(path, 'utf8'));
  const events = () =>
    text()
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line));
  /** Stops the tap, and reads what it recorded. */
  const trace = async () => {
    await stop();
    log.flush();
    const read = new Trace(path, 'read');
    defer(() => read.close());
    read.read({ isGrowing: false });
    return read;
  };
  return { origin: service.origin, path, warnings, text, events, trace };
}
