import type { ModelExchange } from '@/lib/chat/exchange';
import { overlongRequest, tooManyCalls } from '@/lib/chat/limits';
import { profileFor } from '@/lib/host-profiles';
import type { HostProfile } from '@/lib/host-profiles/profile';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import type { ModelRequest } from '@/lib/model/api';
import { APIS } from '@/lib/model/apis';
import { endpointOf, type ModelChoice } from '@/lib/model/choice';
import { fewestInputTokens } from '@/lib/model/fewest-tokens';
import { inPromptStyle } from '@/lib/model/prompt-style';
import type { HeaderList } from '@/lib/protocol/transport';
import { decodedBody } from '@/proxy/http/content-encoding';
import { Dispatchers } from '@/proxy/http/dispatchers';
import { headerListOf } from '@/proxy/http/exchange';
import { KeyMask } from '@/proxy/pipeline/key-mask';
import { ModelRecorder } from '@/proxy/pipeline/model-recorder';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import type { Trace } from '@/proxy/store/trace';
import { bindReasoning } from './bound-reasoning';
import { disconnected, stalled } from './network-failure';
import { headersFor } from './request-headers';
import { stallLimitMs } from './stall-limit';

/** Some gateways keep a response open after its last event. A closed one's connection is reused. */
const LINGER_MS = 250;

export interface ModelKey {
  value: string;
  /** Where it came from, in words for a diagnosis, such as `DEEPSEEK_API_KEY`. */
  from: string;
}

export interface ModelClientOptions {
  key: ModelKey | undefined;
  /** How long the provider may send nothing. By default, the environment says. */
  stallMs?: number;
}

/** Where an exchange is recorded. A `Connection` is one. */
export interface Recording {
  trace: Trace;
  pipeline: Pipeline;
}

interface Transfer {
  recorder: ModelRecorder;
  exchange: ModelExchange;
  stop: AbortSignal;
}

/** Sends requests to one model. It follows no redirect, so its key goes to no other address. */
export class ModelClient {
  readonly url: URL;
  /** The host in whose way the model gets tools and results. */
  readonly host: HostProfile | undefined;
  private readonly headers: HeaderList;
  private readonly mask: KeyMask;
  private readonly stallMs: number;
  private readonly dispatchers: Dispatchers;

  constructor(
    readonly choice: ModelChoice,
    private readonly options: ModelClientOptions,
  ) {
    this.host = profileFor(choice);
    this.url = endpointOf(choice.baseUrl, APIS[choice.api].path);
    this.headers = [
      ['content-type', 'application/json'],
      ...headersFor(this.url, choice.api, options.key?.value),
    ];
    this.mask = new KeyMask(this.url, this.headers);
    this.stallMs = options.stallMs ?? stallLimitMs();
    this.dispatchers = new Dispatchers(this.url.origin, {});
  }

  /** The address as a trace has it. */
  get recordedUrl(): string {
    return this.mask.url(this.url);
  }

  /** Sends one request, and resolves with the exchange as the trace shows it. It does not reject. */
  async send(
    request: Omit<ModelRequest, 'model'>,
    { trace, pipeline }: Recording,
    { conversation, signal }: { conversation: number; signal: AbortSignal },
  ): Promise<ModelExchange> {
    const { url, choice, headers, mask } = this;
    const { api, toolStyle, name: model } = choice;
    const named = { ...request, model };
    const { binding, bound } = bindReasoning(toolStyle === 'prompt' ? inPromptStyle(named) : named);
    const raw = stringifyJson(APIS[api].writeRequest(bound));
    const diagnosis = overlongRequest(Buffer.byteLength(raw));
    const keys = { api, toolStyle, model, conversation, keyFrom: this.options.key?.from, binding };
    const fewestTokens = fewestInputTokens(named);
    const recorder = new ModelRecorder(pipeline, {
      url,
      headers,
      mask,
      body: { raw: diagnosis ? '' : raw },
      fewestTokens,
      imitates: this.host?.id,
      ...keys,
    });
    const exchange = trace.history.modelRows.openExchange(recorder.request);
    if (!exchange) throw new Error(msg`The trace has lost the request to the model.`);
    if (diagnosis) recorder.end({ diagnosis });
    else await this.transfer(raw, { recorder, exchange, stop: signal });
    return exchange;
  }

  close(): Promise<void> {
    return this.dispatchers.destroy();
  }

  private async transfer(body: string, { recorder, exchange, stop }: Transfer): Promise<void> {
    const { url, headers, stallMs } = this;
    const stall = new AbortController();
    const giveUp = (): void => {
      stall.abort();
    };
    const timer = setTimeout(giveUp, stallMs);
    let lingering: NodeJS.Timeout | undefined;
    const signal = AbortSignal.any([stop, stall.signal]);
    try {
      const answer = await this.dispatchers.request({ method: 'POST', url, headers, body, signal });
      timer.refresh();
      recorder.head(answer.statusCode, headerListOf(answer.headers));
      for await (const chunk of decodedBody(answer) as AsyncIterable<Buffer>) {
        timer.refresh();
        recorder.chunk(chunk);
        if (tooManyCalls(exchange.reader?.reply)) break;
        if (exchange.reader?.isDone) lingering ??= setTimeout(giveUp, LINGER_MS);
      }
      recorder.end();
    } catch (error) {
      if (stop.aborted) recorder.end({ stopped: true });
      else if (lingering) recorder.end();
      else if (stall.signal.aborted) recorder.end(stalled(exchange, stallMs));
      else recorder.end(disconnected(exchange, error));
    } finally {
      clearTimeout(timer);
      clearTimeout(lingering);
    }
  }
}
