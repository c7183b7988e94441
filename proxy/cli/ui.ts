import { accessSync, constants } from 'node:fs';
import { isIPv6 } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@/lib/i18n/text';
import { isLoopbackHost } from '@/lib/target/loopback';
import { describeTarget } from '@/lib/target/target';
import type { Connection } from '@/proxy/connection/connection';
import { DEFAULT_PORT } from '@/proxy/http/listen';
import { startEarly, type StartedServer } from '@/proxy/launch/started-server';
import type { Inspector } from '@/proxy/server/inspector';
import { stateFolder, tracesFolder, writeState } from '@/proxy/store/state-folder';
import { loadToken } from '@/proxy/store/token';
import type { Trace } from '@/proxy/store/trace';
import { namedLanguage } from './language';
import { openBrowser } from './open-browser';
import { nextStopSignal } from './stop-signals';
import { tell, tellDiagnosis, tellLocalized } from './terminal';
import { reportTraceFault } from './trace-fault';
import { parseUiArguments, type UiArguments } from './ui-arguments';

/**
 * Loading the workspace blocks the event loop, and would hold up the browser's opener. The wait has a
 * limit, because on Windows opening takes until PowerShell has exited.
 */
const OPENER_HEAD_START_MS = 50;

/** Serves the page until a stop signal arrives. */
export async function runUi(argv: string[]): Promise<void> {
  const options = await parseUiArguments(argv);
  const { spec, port, sandboxPort, host, checks, evals, config, models } = options;
  const home = stateFolder();
  const token = options.token ? loadToken(home) : undefined;
  const started = spec && startEarly(spec);
  try {
    const { startInspector } = await import('@/proxy/server/inspector');
    const inspector = await startInspector({
      port,
      sandboxPort,
      host,
      token,
      home,
      checksFile: checks,
      evalsFile: evals,
      config,
      models,
      language: namedLanguage(),
    });
    // The terminal and npx may both forward one Ctrl+C, so a second signal does not force an exit.
    const stopping = nextStopSignal();
    // Opening a trace can fail, so the link waits for it. Otherwise the browser starts in parallel.
    const hasTrace = (options.trace ?? options.recording) !== undefined;
    if (spec && !hasTrace) requireWritable(tracesFolder(home));
    if (!hasTrace) await showLink(inspector, token, options);
    const named = await openTarget(inspector, options, started);
    if (hasTrace) await showLink(inspector, token, options);
    await stopping;
    await inspector.close();
    if (named) reportTraceFault(named, { isNamed: true });
  } catch (error) {
    await started?.process.stop({ readsInput: false });
    throw error;
  }
}

/** Resolves with the trace that `--trace` names. */
async function openTarget(
  inspector: Inspector,
  { spec, savedName, trace, recording }: UiArguments,
  started: StartedServer | undefined,
): Promise<Trace | undefined> {
  const [workspace, { traceToRecord }] = await Promise.all([
    inspector.workspace(),
    import('./open-trace'),
  ]);
  workspace.on('notice', tellLocalized);
  const named = trace === undefined ? undefined : traceToRecord(trace);
  if (recording) workspace.openTrace(recording);
  if (spec) {
    const connection = workspace.open(spec, named, { started });
    if (savedName !== undefined) workspace.saved.link(connection, savedName);
    reportStatus(connection);
  }
  return named;
}

function requireWritable(folder: string): void {
  writeState(folder, () => {
    accessSync(folder, constants.W_OK);
  });
}

async function showLink(
  inspector: Inspector,
  token: string | undefined,
  { port, host, open }: UiArguments,
): Promise<void> {
  if (port === undefined && inspector.port !== DEFAULT_PORT) {
    tell(t`Port ${DEFAULT_PORT} is taken, so this inspector uses ${inspector.port}.`);
  }
  if (host !== undefined && !isLoopbackHost(host)) {
    tell(
      t`Warning: listening on ${host}, without TLS. Anyone there who has the token can run commands as you.`,
    );
  }
  const link = `http://${linkHost(host)}:${inspector.port}/${token ? `#token=${encodeURIComponent(token)}` : ''}`;
  process.stdout.write(`${link}\n`);
  if (open) await Promise.race([openBrowser(link), delay(OPENER_HEAD_START_MS)]);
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
        t`Connected to ${handshake?.serverName ?? describeTarget(spec.target)}. Press Ctrl+C to stop.`,
      );
    } else if (diagnosis && isFault) {
      tellDiagnosis(diagnosis);
    }
  };
  connection.on('change', report);
}
