import { isIPv6 } from 'node:net';
import { isLoopbackHost } from '@/lib/target/loopback';
import { describeTarget } from '@/lib/target/target';
import type { Connection } from '@/proxy/connection/connection';
import { headStart } from '@/proxy/launch/started-server';
import type { Inspector } from '@/proxy/server/inspector';
import { DEFAULT_PORT } from '@/proxy/server/listen';
import { stateFolder } from '@/proxy/store/state-folder';
import { loadToken } from '@/proxy/store/token';
import { openBrowser } from './open-browser';
import { onStopSignal } from './stop-signals';
import { tell, tellDiagnosis } from './terminal';
import { parseUiArguments } from './ui-arguments';

export async function runUi(argv: string[]): Promise<void> {
  const { spec, port, host, ...options } = await parseUiArguments(argv);
  const home = stateFolder();
  const token = options.token ? loadToken(home) : undefined;
  const started = spec && headStart(spec);
  let inspector: Inspector;
  try {
    const [{ startInspector }, { traceToRecord }] = await Promise.all([
      import('@/proxy/server/inspector'),
      import('./open-trace'),
    ]);
    inspector = await startInspector({
      port,
      host,
      token,
      home,
      checksFile: options.checks,
      config: options.config,
    });
    stopOnSignal(inspector);
    const trace = options.trace === undefined ? undefined : traceToRecord(options.trace);
    if (options.recording) inspector.workspace.openTrace(options.recording);
    if (spec) reportStatus(inspector.workspace.open(spec, trace, { started }));
  } catch (error) {
    await started?.process.stop({ readsInput: false });
    throw error;
  }

  if (port === undefined && inspector.port !== DEFAULT_PORT) {
    tell(`Port ${DEFAULT_PORT} is taken, so this inspector uses ${inspector.port}.`);
  }
  if (host !== undefined && !isLoopbackHost(host)) {
    tell(
      `Warning: listening on ${host}, without TLS. Anyone there who has the token can run commands as you.`,
    );
  }
  const link = `http://${linkHost(host)}:${inspector.port}/${token ? `#token=${encodeURIComponent(token)}` : ''}`;
  process.stdout.write(`${link}\n`);
  if (options.open) await openBrowser(link);
}

function linkHost(host: string | undefined): string {
  if (host === undefined || host === '0.0.0.0' || host === '::') return 'localhost';
  return isIPv6(host) ? `[${host}]` : host;
}

function reportStatus(connection: Connection): void {
  let reported = '';
  const report = (): void => {
    const { status, diagnosis, handshake, spec } = connection.state;
    const isFault = status === 'Failed' || diagnosis?.suggestedUrl !== undefined;
    const summary = (isFault ? diagnosis?.cause : undefined) ?? status;
    if (summary === reported) return;
    reported = summary;
    if (status === 'Connected') {
      tell(
        `Connected to ${handshake?.serverName ?? describeTarget(spec.target)}. Press Ctrl+C to stop.`,
      );
    } else if (diagnosis && isFault) {
      tellDiagnosis(diagnosis);
    }
  };
  connection.on('change', report);
}

function stopOnSignal(inspector: Inspector): void {
  // A terminal and npx may each pass on the same Ctrl+C, so a second signal hurries nothing.
  let closing: Promise<void> | undefined;
  onStopSignal(() => {
    closing ??= inspector.close().then(() => process.exit(0));
  });
}
