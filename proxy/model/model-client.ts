import { ModelExchange } from '@/lib/chat/exchange';
import type { Diagnosis } from '@/lib/diagnosis';
import { stringifyJson } from '@/lib/json/text';
import { maskUrl } from '@/lib/masking/redact';
import type { ModelRequest } from '@/lib/model/api';
import { APIS } from '@/lib/model/apis';
import { endpointOf, type ModelChoice } from '@/lib/model/choice';
import { inPromptStyle } from '@/lib/model/prompt-style';
import type { HeaderList } from '@/lib/protocol/transport';
import { formatDuration } from '@/lib/text/units';
import { isAboutModel } from '@/lib/trace/events';
import { decodedBody } from '@/proxy/http/content-encoding';
import { Dispatchers } from '@/proxy/http/dispatchers';
import { describeNetworkError, headerListOf } from '@/proxy/http/exchange';
import { PRODUCT } from '@/proxy/package-info';
import { ModelRecorder } from '@/proxy/pipeline/model-recorder';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import type { Trace } from '@/proxy/store/trace';

/** A local model on a slow machine may read a long prompt for this long before its first token. */
const DEFAULT_STALL_MS = 120_000;

export interface ModelKey {
  value: string;
  /** Where it came from, in words for a diagnosis, such as `DEEPSEEK_API_KEY`. */
  from: string;
}

export interface ModelClientOptions {
  key: ModelKey | undefined;
  /** How long the provider may send nothing. */
  stallMs?: number;
}

/** Where an exchange is recorded. A `Connection` is one. */
export interface Recording {
  trace: Trace;
  pipeline: Pipeline;
}

/** Sends requests to one model. It follows no redirect, so its key goes to no other address. */
export class ModelClient {
  readonly url: URL;
  private readonly dispatchers: Dispatchers;

  constructor(
    readonly choice: ModelChoice,
    private readonly options: ModelClientOptions,
  ) {
    this.url = endpointOf(choice.baseUrl, APIS[choice.api].path);
    this.dispatchers = new Dispatchers(this.url.origin, {});
  }

  /** The address as a trace has it. */
  get recordedUrl(): string {
    return maskUrl(this.url.href);
  }

  /** Sends one request, and resolves with the exchange as the trace shows it. It does not reject. */
  async send(
    request: Omit<ModelRequest, 'model'>,
    { trace, pipeline }: Recording,
    { conversation, signal }: { conversation: number; signal: AbortSignal },
  ): Promise<ModelExchange> {
    const { url, choice, options } = this;
    const { api, toolStyle, name: model } = choice;
    const native = { ...request, model };
    const raw = stringifyJson(
      APIS[api].writeRequest(toolStyle === 'prompt' ? inPromptStyle(native) : native),
    );
    const headers: HeaderList = [
      ['content-type', 'application/json'],
      ['user-agent', `${PRODUCT.name}/${PRODUCT.version}`],
      ...APIS[api].headers(options.key?.value),
    ];
    const keys = { api, toolStyle, model, conversation, keyFrom: options.key?.from };
    const positions: number[] = [];
    const recorder = new ModelRecorder(pipeline, { url, headers, body: { raw }, ...keys }, (at) =>
      positions.push(at),
    );
    await this.transfer(recorder, { headers, body: raw, signal });
    return exchangeAt(positions, trace);
  }

  close(): Promise<void> {
    return this.dispatchers.destroy();
  }

  private async transfer(
    recorder: ModelRecorder,
    { headers, body, signal: stop }: { headers: HeaderList; body: string; signal: AbortSignal },
  ): Promise<void> {
    const { url, options } = this;
    const { stallMs = DEFAULT_STALL_MS } = options;
    const stall = new AbortController();
    const timer = setTimeout(() => {
      stall.abort();
    }, stallMs);
    const signal = AbortSignal.any([stop, stall.signal]);
    try {
      const answer = await this.dispatchers.request({ method: 'POST', url, headers, body, signal });
      recorder.head(answer.statusCode, headerListOf(answer.headers));
      for await (const chunk of decodedBody(answer) as AsyncIterable<Buffer>) {
        timer.refresh();
        recorder.chunk(chunk);
      }
      recorder.end();
    } catch (error) {
      if (stop.aborted) recorder.end({ stopped: true });
      else
        recorder.end({ diagnosis: stall.signal.aborted ? stalled(stallMs) : broken(error, url) });
    } finally {
      clearTimeout(timer);
    }
  }
}

function exchangeAt(positions: number[], trace: Trace): ModelExchange {
  let exchange: ModelExchange | undefined;
  for (const event of positions.map((position) => trace.event(position))) {
    if (event.kind === 'model-request') exchange = new ModelExchange(event);
    else if (isAboutModel(event) && event.kind !== 'chat') exchange?.add(event);
  }
  if (!exchange) throw new Error('The trace has lost the request to the model.');
  return exchange;
}

function stalled(ms: number): Diagnosis {
  return {
    cause: `The model sent nothing for ${formatDuration(ms)}.`,
    evidence: [],
    fix: 'Try again.',
  };
}

function broken(error: unknown, { host }: URL): Diagnosis {
  return {
    cause: `The connection to ${host} failed.`,
    evidence: [describeNetworkError(error)],
    fix: 'Check the address and your network, and try again.',
  };
}
