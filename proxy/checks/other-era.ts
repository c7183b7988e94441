import type { Era } from '@/lib/checks/report';
import { msg } from '@/lib/i18n/text';
import { arrayAt, stringAt, type JsonObject } from '@/lib/json/value';
import { LEGACY_VERSIONS, MODERN_VERSIONS } from '@/lib/protocol/versions';
import { formatDuration } from '@/lib/text/units';
import type { TraceEvent } from '@/lib/trace/events';
import type { Driver } from '@/proxy/driver/driver';
import { attemptToConnect, type Attempt } from './run-check';

export interface OtherEra {
  opening: Attempt;
  /** Set if the server does not speak the era. Not set if it offers the era and then fails. */
  whyNotServed?: string;
}

interface Evidence {
  hasAnswered: boolean;
  hasOffered: boolean;
  hasTimedOut: boolean;
  exitCode?: number;
}

/** Reconnects in an era that the server may not support. */
export async function openInEra(driver: Driver, era: Era, withinMs: number): Promise<OtherEra> {
  const { connection } = driver;
  const seen: Evidence = { hasAnswered: false, hasOffered: false, hasTimedOut: false };
  const watch = (event: TraceEvent, messages: readonly JsonObject[]): void => {
    if (event.kind === 'lifecycle' && event.phase === 'end') seen.exitCode = event.exitCode;
    if (event.from !== 'server') return;
    seen.hasAnswered ||= event.kind === 'http-response' || messages.some(({ method }) => !method);
    seen.hasOffered ||= messages.some((message) => offersEra(message, era));
  };
  connection.trace.on('append', watch);
  void connection.restart({ ...connection.state.spec, protocol: era });
  const timer = setTimeout(() => {
    seen.hasTimedOut = true;
    void connection.disconnect();
  }, withinMs);
  const opening = await attemptToConnect(driver);
  clearTimeout(timer);
  connection.trace.off('append', watch);
  if (!opening.failure || seen.hasOffered) return { opening };
  return { opening, whyNotServed: describe(seen, withinMs) };
}

function offersEra({ result }: JsonObject, era: Era): boolean {
  if (era === 'legacy')
    return LEGACY_VERSIONS.some((version) => version === stringAt(result, 'protocolVersion'));
  return MODERN_VERSIONS.some((version) => arrayAt(result, 'supportedVersions')?.includes(version));
}

/** The result has none of the server's own text, so reporters can print it without escaping. */
function describe({ hasAnswered, hasTimedOut, exitCode }: Evidence, withinMs: number): string {
  if (hasTimedOut) return msg`no answer in ${formatDuration(withinMs)}`;
  if (hasAnswered) return msg`refused`;
  return exitCode === undefined ? msg`no answer` : msg`the server exited with code ${exitCode}`;
}
