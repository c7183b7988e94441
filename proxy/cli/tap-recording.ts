import { localize } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { secretsGivenTo } from '@/proxy/configs/spec-secrets';
import { newAutomaticTrace, newTraceId } from '@/proxy/store/automatic-traces';
import { rememberSecrets } from '@/proxy/store/fingerprints';
import { stateFolder } from '@/proxy/store/state-folder';
import { TraceFile } from '@/proxy/store/trace-file';
import { TapLog } from '@/proxy/tap/tap-log';
import { claimNamedTrace } from './claim-trace';
import { tell } from './terminal';

/** A tap's stderr is mixed with its server's in the host's log, so its own lines say whose they are. */
export function announce(message: string): void {
  tell(`mcp-inspect: ${localize(message)}`);
}

/** Opens the trace that `--trace` names, or else an automatic one. */
export function openLog(trace: string | undefined): TapLog {
  const open = (path: string): TraceFile => new TraceFile(path, 'record');
  return new TapLog(
    () =>
      trace === undefined
        ? newAutomaticTrace(stateFolder(), { label: `tap_${newTraceId()}`, announce }, open)
        : open(claimNamedTrace(trace)),
    announce,
  );
}

/** Only the host knows the secrets that it gives to the server. */
export function rememberSecretsOf(spec: ServerSpec): void {
  rememberSecrets(stateFolder(), secretsGivenTo(spec));
}
