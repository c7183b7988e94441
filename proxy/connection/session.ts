import type { Client, StandardSchemaV1 } from '@modelcontextprotocol/client';
import { messageOf } from '@/lib/errors';
import { at, objectAt, type JsonObject } from '@/lib/json/value';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import { diagnoseTimeout } from '@/proxy/diagnosis/wire';
import type { Outcome } from './pending-request';
import type { Recorder } from './recorder';

const ANY_RESULT: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'mcp-inspect', validate: (value) => ({ value }) },
};

/** Methods that may run long, and so are offered a progress token. */
const REPORTS_PROGRESS = ['tools/call', 'resources/read', 'prompts/get'];

export interface RequestOptions {
  signal?: AbortSignal;
  /** Told the History row, as soon as there is one. */
  onSent?: (row: number) => void;
}

/** Requests to a server that has answered the handshake. */
export class Session {
  private progressTokens = 0;

  constructor(
    private readonly client: Client,
    private readonly recorder: Recorder,
    private readonly timeoutMs: number,
  ) {}

  /** Never rejects: whatever happens is an outcome, and is in the trace. */
  async request(
    method: string,
    params?: JsonObject,
    { signal, onSent }: RequestOptions = {},
  ): Promise<Outcome> {
    const { recorder } = this;
    const progressToken = REPORTS_PROGRESS.includes(method) ? ++this.progressTokens : undefined;
    const sentParams = progressToken
      ? { ...params, _meta: { progressToken, ...objectAt(params, '_meta') } }
      : params;
    const withdrawal = new AbortController();

    const before = recorder.latest;
    const refusal = this.send(method, sentParams, withdrawal.signal).then(() => '', messageOf);
    // The SDK calls its transport before it returns, or not at all.
    const request = recorder.latest;
    if (!request || request === before) {
      return {
        diagnosis: {
          cause: `${method} was not sent.`,
          evidence: [await refusal],
          fix: 'Connect again.',
        },
      };
    }
    request.onSent = onSent;
    if (request.sent) onSent?.(request.sent.row);

    const timer = setTimeout(() => {
      recorder.abandon(request, 'timeout', diagnoseTimeout(method, this.timeoutMs));
      withdrawal.abort('Timed out');
    }, this.timeoutMs);
    const cancel = (): void => {
      recorder.abandon(request, 'cancelled');
      withdrawal.abort('Cancelled by the user');
    };
    const noteProgress = ({ method: notice, params: progress }: JsonObject): void => {
      if (
        progressToken &&
        notice === 'notifications/progress' &&
        at(progress, 'progressToken') === progressToken
      )
        timer.refresh();
    };
    signal?.addEventListener('abort', cancel);
    recorder.on('notification', noteProgress);
    const outcome = await request.outcome;
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    recorder.off('notification', noteProgress);
    return outcome;
  }

  private async send(
    method: string,
    params: JsonObject | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    await this.client.request({ method, params }, ANY_RESULT, { signal, timeout: MAX_TIMEOUT_MS });
  }
}
