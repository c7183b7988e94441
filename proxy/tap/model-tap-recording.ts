import type { Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as afterPendingWrites } from 'node:timers/promises';
import { codeOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { credentialMembersIn, readTappedRequest } from '@/lib/model/tapped-request';
import type { HeaderList } from '@/lib/protocol/transport';
import { decodedBytes, decoderFor } from '@/proxy/http/content-encoding';
import type { OutgoingRequest } from '@/proxy/http/dispatchers';
import { wireText, withRaw } from '@/proxy/io/wire-text';
import { diagnoseNetwork } from '@/proxy/model/network-failure';
import { HttpRecorder } from '@/proxy/pipeline/http-recorder';
import { KeyMask } from '@/proxy/pipeline/key-mask';
import { ModelRecorder, type ModelEnding } from '@/proxy/pipeline/model-recorder';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import type { TapLog } from './tap-log';

type Recorder = ModelRecorder | HttpRecorder;

const NOT_RECORDED: ModelEnding = {
  diagnosis: {
    cause: msg`The tap passed this response on, but could not record all of it.`,
    evidence: [],
    fix: msg`The tap's own output says why. The host may have had a good reply.`,
  },
};

/**
 * Records one exchange of a model tap, decompressed and without its key: as `model-*` events if it
 * asks a model for a reply, and else as `http-*` events. No fault here reaches the traffic.
 */
export class ModelTapRecording {
  /** Replaced once the request's body has been read, which may hold further credentials. */
  private mask: KeyMask;
  private readonly opening: Promise<Recorder>;
  /** Set while the response's body is being recorded. */
  private recorder: Recorder | undefined;
  private decoder: Transform | undefined;
  private status: number | undefined;
  private isIncomplete = false;

  constructor(
    private readonly pipeline: Pipeline,
    private readonly log: TapLog,
    private readonly request: Omit<OutgoingRequest, 'body'>,
    body: Buffer,
  ) {
    this.mask = new KeyMask(request.url, request.headers);
    this.opening = this.recordRequest(body);
  }

  async head(status: number, headers: HeaderList): Promise<void> {
    this.status = status;
    this.recorder = await this.opening;
    this.recorder.head(status, this.mask.headers(headers));
    const encoding = encodingIn(headers);
    const giveUp = (): void => {
      this.isIncomplete = true;
      this.warnOfEncoding(headers);
    };
    this.decoder = decoderFor(encoding)
      ?.on('data', (bytes: Buffer) => {
        this.recordChunk(bytes);
      })
      .on('error', giveUp);
    if (encoding !== undefined && !this.decoder) giveUp();
  }

  chunk(bytes: Buffer): void {
    if (!this.decoder) this.recordChunk(bytes);
    else if (!this.decoder.destroyed) this.decoder.write(bytes);
  }

  async end(error?: unknown): Promise<void> {
    const ending = error === undefined ? undefined : this.endingFor(error);
    const recorder = await this.opening;
    if (this.decoder) await finished(this.decoder.end()).catch(() => undefined);
    if (recorder instanceof ModelRecorder)
      recorder.end(ending ?? (this.isIncomplete ? NOT_RECORDED : {}));
    else if (error === undefined) recorder.end();
    else recorder.fail(error);
  }

  private async recordRequest(bytes: Buffer): Promise<Recorder> {
    const { pipeline } = this;
    const { method, url, headers } = this.request;
    await afterPendingWrites();
    const decoded = await decodedBytes(bytes, encodingIn(headers));
    if (!decoded) this.warnOfEncoding(headers);
    const text = wireText(decoded ?? bytes);
    const json = tryParseJson(text.raw);
    const mask = (this.mask = new KeyMask(url, [...headers, ...credentialMembersIn(json)]));
    // A tool may have shown the key to the model, as by reading a .env file.
    const raw = mask.request(text.raw);
    const asked = method === 'POST' && readTappedRequest(url.pathname, json);
    if (asked) {
      const body = withRaw(text, raw);
      return new ModelRecorder(pipeline, { url, headers, mask, body, tap: true, ...asked });
    }
    return new HttpRecorder(pipeline, {
      method,
      url: new URL(mask.url(url)),
      headers: mask.headers(headers),
      body: raw || undefined,
      secrets: mask.all,
    });
  }

  private recordChunk(bytes: Buffer): void {
    try {
      this.recorder?.chunk(bytes);
    } catch {
      [this.recorder, this.isIncomplete] = [undefined, true];
      this.decoder?.destroy();
      this.log.warnOfOverlong();
    }
  }

  private endingFor(error: unknown): ModelEnding {
    const { method, url, signal } = this.request;
    // undici gives this code to the requests that are open when the tap stops.
    if (signal?.aborted || codeOf(error) === 'UND_ERR_DESTROYED') return { stopped: true };
    const failed = { method, url: this.mask.url(url), status: this.status, error };
    return { diagnosis: diagnoseNetwork({ ...failed, row: undefined, hadSession: false }) };
  }

  private warnOfEncoding(headers: HeaderList): void {
    this.log.warnOnce(
      encodingIn(headers) === 'zstd' && !decoderFor('zstd')
        ? msg`A body in zstd was passed on, but cannot be read. Run the tap with Node 22.15 or later.`
        : msg`A compressed body was passed on, but cannot be read. It is damaged or too large, or its Content-Encoding is unknown.`,
    );
  }
}

function encodingIn(headers: HeaderList): string | undefined {
  return headers.find(([name, value]) => name === 'content-encoding' && value !== 'identity')?.[1];
}
