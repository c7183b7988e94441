import { asOwnEvidence, type Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { FRAME_LIMIT } from '@/lib/limits';
import { LEGACY_VERSIONS, MODERN_VERSIONS } from '@/lib/protocol/versions';
import { excerpt } from '@/lib/text/plain';
import { formatDuration } from '@/lib/text/units';

const EVIDENCE_LENGTH = 300;

/** The request that has no answer yet, or the address to which none could be sent so far. */
export type Unanswered = { method: string } | { url: string };

export function diagnoseSlowStart(
  awaited: Unanswered,
  output: string[],
  isProcess: boolean,
): Diagnosis {
  return {
    cause:
      'url' in awaited
        ? msg`Waiting for the server to answer at ${awaited.url}.`
        : msg`Waiting for the server to answer ${awaited.method}.`,
    evidence: output,
    fix: isProcess
      ? msg`It may still be starting, or installing packages. If not, check that it reads JSON-RPC from stdin, ends each answer with a line feed, and flushes stdout. If it serves HTTP, have it print its address to stderr.`
      : msg`It may be busy, or paused in a debugger. Check its own log.`,
  };
}

export function describeStartTimeout(awaited: Unanswered, timeoutMs: number): string {
  return 'url' in awaited
    ? msg`The server did not answer at ${awaited.url} within ${formatDuration(timeoutMs)}.`
    : diagnoseTimeout(awaited.method, timeoutMs).cause;
}

export function diagnoseServesHttp(url: string, output: string[]): Diagnosis {
  return {
    cause: msg`The server has not answered on stdio. It seems to serve HTTP at ${url}.`,
    evidence: output,
    fix: msg`It may still be starting. If it serves MCP over HTTP, have it print the whole URL to stderr, with its path. Or start it yourself, and give mcp-inspect that URL.`,
    suggestedUrl: url,
  };
}

export function diagnoseOnlyHttp(url: string, output: string[]): Diagnosis {
  return {
    cause: msg`The server serves HTTP at ${url}, and does not answer on stdio.`,
    evidence: output,
    fix: msg`A host speaks stdio to a command that it starts. Make the server use stdio. Or start it yourself, and give the host that URL in place of the command.`,
    suggestedUrl: url,
  };
}

/** A slow server may answer just after the timeout too, so this names both causes. */
export function diagnoseAnswerAtEnd(timeout: Diagnosis): Diagnosis {
  return {
    cause: msg`${timeout.cause} Its answer came only after its input was closed.`,
    evidence: timeout.evidence,
    fix: msg`If it writes its messages itself, flush stdout after each one (in Python: print(…, flush=True)), and read stdin line by line, not to its end. If it is only slow to start, raise the timeout (--timeout).`,
  };
}

export function diagnoseTimeout(method: string, timeoutMs: number): Diagnosis {
  return {
    cause: msg`The server did not answer ${method} within ${formatDuration(timeoutMs)}.`,
    evidence: [],
    fix: msg`If it needs longer, raise the timeout (--timeout), or have it send progress notifications, which reset the timeout.`,
  };
}

export function diagnoseInterceptedTimeout(method: string): Diagnosis {
  return {
    cause: msg`${method} timed out after it was held, delayed or dropped at a breakpoint.`,
    evidence: [],
    fix: msg`Pass a held message sooner, or raise the timeout (--timeout).`,
  };
}

export const OVERSIZED_FRAME: Diagnosis = {
  cause: msg`The server sent a message over ${FRAME_LIMIT}.`,
  evidence: [],
  fix: msg`End each message with a line feed, and return large data in pages or as a resource link.`,
};

export function diagnoseUnusableHandshake(method: string, reason: string): Diagnosis {
  return {
    cause: msg`The handshake (${method}) could not be completed.`,
    ...asOwnEvidence(excerpt(reason, EVIDENCE_LENGTH)),
    fix: msg`Read the exchange in History. The server must name a protocol version among ${[...MODERN_VERSIONS, ...LEGACY_VERSIONS].join(', ')}.`,
  };
}

export function diagnoseNotListening(url: string, output: string[]): Diagnosis {
  return {
    cause: msg`The server is not listening at ${url} yet.`,
    evidence: output,
    fix: msg`It may still be starting. If it now serves stdio, switch back to that.`,
  };
}
