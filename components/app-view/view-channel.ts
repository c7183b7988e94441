import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { JSONRPCMessageSchema } from '@modelcontextprotocol/core';
import { ask } from '@/components/state/bridge';
import { MessageLimits } from '@/lib/apps/message-limits';
import { MS_BETWEEN_PINGS, PROBE_KEY, PROBE_SIGNALS, type ProbeSignal } from '@/lib/apps/sandbox';
import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { at, isObject, type Json } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import type { ViewReport } from '@/lib/trace/events';
import { viewReportSchema } from '@/lib/trace/format';

export interface ViewAddress {
  connection: string;
  view: number;
}

interface Hooks {
  onSignal: (signal: ProbeSignal, port: MessagePort | undefined) => void;
  onReport: (report: ViewReport) => void;
  /** Is given the method of each request and notification of the view, even of a malformed one. */
  onMethod: (method: Json | undefined) => void;
  onOverLimit: (diagnosis: Diagnosis) => void;
}

/** Carries messages between the page and one view. Each is recorded before anything reads it. */
export class ViewChannel implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  private readonly limits = new MessageLimits();
  /**
   * About when the view sent what is now being read. By the page's own clock, a flood would seem only
   * as fast as the page reads it. So this advances with the probe's answers, which wait in the same queue.
   */
  private sentMs = performance.now();
  private readonly listening = new AbortController();

  constructor(
    private readonly address: ViewAddress,
    private readonly iframe: HTMLIFrameElement,
    private readonly hooks: Hooks,
  ) {}

  start(): Promise<void> {
    addEventListener('message', this.receive, { signal: this.listening.signal });
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    const raw = JSON.stringify(message);
    this.record(raw, { isFromView: false });
    // A view's origin is opaque, and so cannot be named.
    this.iframe.contentWindow?.postMessage(message, '*');
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.listening.abort();
    this.onclose?.();
    return Promise.resolve();
  }

  report(report: ViewReport): void {
    ask('recordViewReport', { ...this.address, report }).catch(ignoreClosed);
    this.hooks.onReport(report);
  }

  private readonly receive = (event: MessageEvent<unknown>): void => {
    if (event.source === null || event.source !== this.iframe.contentWindow) return;
    // A hidden page's timers are slowed, so it sends few pings.
    if (document.hidden) this.sentMs = performance.now();
    const admitted = this.limits.admit(event.data, this.sentMs);
    if ('cause' in admitted) this.hooks.onOverLimit(admitted);
    else if ('fault' in admitted)
      this.report({ type: 'ignored', raw: msg`A posted message is not JSON: ${admitted.fault}` });
    else this.read(admitted.text, event);
  };

  private read(raw: string, { data: posted, ports }: MessageEvent<unknown>): void {
    const data = JSON.parse(raw) as Json;
    const probed = at(data, PROBE_KEY);
    const signal = PROBE_SIGNALS.find((known) => known === probed);
    const report = viewReportSchema.safeParse(probed).data;
    if (signal === 'alive')
      this.sentMs = Math.min(this.sentMs + MS_BETWEEN_PINGS, performance.now());
    if (signal) this.hooks.onSignal(signal, ports[0]);
    else if (report) this.report(report);
    else {
      this.record(raw, { isFromView: true });
      this.deliver(data, posted);
    }
  }

  /** A host reads the posted value, which can be invalid where its JSON is not, as with `id: undefined`. */
  private deliver(data: Json, posted: unknown): void {
    const message = JSONRPCMessageSchema.safeParse(posted).data;
    if (!message && JSONRPCMessageSchema.safeParse(data).success) {
      this.report({ type: 'ignored', raw: whyIgnored(posted) });
      return;
    }
    this.hooks.onMethod(at(data, 'method'));
    if (message) this.onmessage?.(withContentList(message));
  }

  private record(raw: string, { isFromView }: { isFromView: boolean }): void {
    ask('recordViewMessage', { ...this.address, isFromView, raw }).catch(ignoreClosed);
  }
}

/** The specification's own example of `ui/message` has one block, where the bridge takes only a list. */
function withContentList(message: JSONRPCMessage): JSONRPCMessage {
  if (!('method' in message) || message.method !== 'ui/message') return message;
  const content = message.params?.content;
  return isObject(content as Json)
    ? { ...message, params: { ...message.params, content: [content] } }
    : message;
}

function whyIgnored(posted: unknown): string {
  const unset = Object.entries(posted ?? {}).find(
    ([key, value]) => value === undefined && key !== 'params',
  );
  return unset
    ? msg`Hosts ignore a message with ${quoted(unset[0])} set to undefined. Leave the key out.`
    : msg`Hosts ignore a message whose params or result is not a plain object. Post only what JSON can hold.`;
}

/** A view is torn down after its connection has been closed, and there is then no trace to record in. */
export function ignoreClosed(): void {
  return undefined;
}
