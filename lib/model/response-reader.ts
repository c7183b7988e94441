import { createParser, type EventSourceParser } from 'eventsource-parser';
import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import type { Reply, ReplyReader } from './api';

const KEPT_START = 4000;
const LAST_EVENT = /^(?:message_stop|response\.(?:completed|incomplete|failed))$/;

/**
 * Reads a response's text, which may be cut into chunks anywhere. The text itself tells an event
 * stream from a JSON body, because servers get the content type wrong.
 */
export class ResponseReader {
  /** The start of the text, as evidence if it is no reply. */
  start = '';
  /** Whether a stream has said that it is over, with `[DONE]` or its API's last event. */
  isDone = false;
  /** The data of the first event that was not JSON. A part of the reply may be lost with it. */
  unreadable: string | undefined;
  private events: EventSourceParser | undefined;
  private body = '';

  constructor(private readonly reader: ReplyReader) {}

  get reply(): Reply {
    return this.reader.reply;
  }

  /** Whether any text, reasoning or call has been read. */
  get hasContent(): boolean {
    const { text, reasoning, calls } = this.reply;
    return text !== '' || reasoning !== '' || calls.length > 0;
  }

  read(chunk: string): void {
    // A busy provider keeps the connection open with any number of blank lines.
    if (this.start.length < KEPT_START)
      this.start = (this.start + chunk).trimStart().slice(0, KEPT_START);
    if (this.events) {
      this.events.feed(chunk);
      return;
    }
    this.body += chunk;
    if (!/^[^{[]/.test(this.start)) return;
    this.events = createParser({
      onEvent: ({ data }) => {
        this.readEvent(data);
      },
      // llama.cpp has sent its errors in a field that the standard does not have.
      onError: ({ field, value = '' }) => {
        if (field === 'error') this.reader.readEvent({ error: tryParseJson(value) ?? value });
      },
    });
    this.events.feed(this.body.trimStart());
    this.body = '';
  }

  end(): void {
    // Some servers leave out the blank line after their last event.
    this.events?.feed('\n\n');
    const body = tryParseJson(this.body.trimStart());
    // Without `alt=sse`, Gemini streams an array of responses. It puts an error in an array too.
    if (body !== undefined)
      for (const part of Array.isArray(body) ? body : [body]) this.reader.readBody(part);
    this.body = '';
  }

  private readEvent(data: string): void {
    if (data.trim() === '') return;
    if (data.trim() === '[DONE]') {
      this.isDone = true;
      return;
    }
    const json = tryParseJson(data);
    if (json === undefined) {
      this.unreadable ??= data.slice(0, KEPT_START);
      return;
    }
    this.reader.readEvent(json);
    this.isDone ||= LAST_EVENT.test(stringAt(json, 'type') ?? '');
  }
}
