import type { Client, StandardSchemaV1 } from '@modelcontextprotocol/client';
import { messageOf } from '@/lib/errors';
import { tryParseJson } from '@/lib/json/text';
import { at, isDeeperThan, numberAt, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { MAX_JSON_DEPTH, MAX_TIMEOUT_MS } from '@/lib/limits';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { isModern } from '@/lib/protocol/versions';
import type { Handshake, Progress } from '@/lib/session/state';
import { diagnoseTimeout } from '@/proxy/diagnosis/wire';
import type { Outcome } from '@/proxy/pipeline/pending-request';
import type { Recorder } from '@/proxy/pipeline/recorder';
import type { ClientSide } from '@/proxy/run/run-context';

const ANY_RESULT: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'mcp-inspect', validate: (value) => ({ value }) },
};

/** Methods that may run long, and so are offered a progress token. */
const REPORTS_PROGRESS = ['tools/call', 'resources/read', 'prompts/get'];

export interface RequestOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** For a request that is meant to stay open. */
  untimed?: boolean;
  /** Told the History row, as soon as there is one. */
  onSent?: (row: number) => void;
  onProgress?: (progress: Progress) => void;
}

/** Requests to a server that has answered the handshake. */
export class Session {
  readonly isModern: boolean;
  private progressTokens = 0;

  constructor(
    private readonly client: Client,
    private readonly recorder: Recorder,
    readonly handshake: Handshake,
    readonly capabilities: JsonObject,
    private readonly side: ClientSide,
    private readonly timeoutMs: number,
  ) {
    this.isModern = isModern(handshake.protocolVersion);
  }

  /** Never rejects: whatever happens is an outcome, and is in the trace. */
  async request(
    method: string,
    params?: JsonObject,
    options: RequestOptions = {},
  ): Promise<Outcome> {
    const { recorder } = this;
    const { signal, onSent, onProgress } = options;
    if (signal?.aborted) return {};
    const meta = this.metaFor(method, params);
    const withdrawal = new AbortController();

    const before = recorder.latest;
    const sentParams = Object.keys(meta).length > 0 ? { ...params, _meta: meta } : params;
    // It could not be read back from the trace, so its answer would be waited for in vain.
    if (isDeeperThan(sentParams, MAX_JSON_DEPTH - 1)) {
      const reason = `The message would be nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`;
      return notSent(method, reason, 'Give it flatter params.');
    }
    const refusal = this.send(method, sentParams, withdrawal.signal, options.headers).then(
      () => '',
      messageOf,
    );
    // The SDK calls its transport before it returns, or not at all.
    const request = recorder.latest;
    if (!request || request === before) return notSent(method, await refusal, 'Connect again.');
    request.onSent = onSent;
    if (request.sent) onSent?.(request.sent.row);

    const timer = setTimeout(() => {
      if (options.untimed || this.side.questions.keptUserBusyWithin(this.timeoutMs)) {
        timer.refresh();
        return;
      }
      recorder.abandon(request, 'timeout', diagnoseTimeout(method, this.timeoutMs));
      withdrawal.abort('Timed out');
    }, this.timeoutMs);
    const cancel = (): void => {
      recorder.abandon(request, 'cancelled');
      withdrawal.abort('Cancelled by the user');
    };
    const heed = ({ method: notice, params: report }: JsonObject): void => {
      const isTornDown =
        method === 'subscriptions/listen' &&
        notice === 'notifications/cancelled' &&
        at(report, 'requestId') === request.id;
      if (isTornDown) recorder.abandon(request, 'cancelled');
      if (
        notice !== 'notifications/progress' ||
        !meta.progressToken ||
        at(report, 'progressToken') !== meta.progressToken
      )
        return;
      timer.refresh();
      onProgress?.({
        progress: numberAt(report, 'progress') ?? 0,
        total: numberAt(report, 'total'),
        message: stringAt(report, 'message'),
      });
    };
    signal?.addEventListener('abort', cancel);
    recorder.on('notification', heed);
    const outcome = await request.outcome;
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    recorder.off('notification', heed);
    return outcome;
  }

  /** A failure to deliver it shows in History, and is no one's to handle. */
  notify(method: string): void {
    this.client.notification({ method }).catch(() => undefined);
  }

  private metaFor(method: string, params: JsonObject | undefined): JsonObject {
    const { meta = '', logLevel } = this.side.spec();
    // A modern server logs nothing unless each request asks it to.
    const level = this.isModern
      ? (logLevel ?? (this.handshake.offers.logging ? 'debug' : undefined))
      : undefined;
    return {
      ...(REPORTS_PROGRESS.includes(method) && { progressToken: ++this.progressTokens }),
      ...(level && { [ENVELOPE.logLevel]: level }),
      ...objectAt(tryParseJson(meta)),
      ...objectAt(params, '_meta'),
    };
  }

  private async send(
    method: string,
    params: JsonObject | undefined,
    signal: AbortSignal,
    headers?: Record<string, string>,
  ): Promise<void> {
    await this.client.request({ method, params }, ANY_RESULT, {
      signal,
      headers,
      timeout: MAX_TIMEOUT_MS,
    });
  }
}

function notSent(method: string, reason: string, fix: string): Outcome {
  return { diagnosis: { cause: `${method} was not sent.`, evidence: [reason], fix } };
}
