import type { Call, CallOutcome, CallRequest } from '@/proxy/client/call';

export interface CallOptions {
  /** What to file the call under. By default, the item that the request names, or else its method. */
  subject?: string;
  /** The `seq` of the event that caused the call. */
  parent?: number;
  /** Cancels the call. */
  signal?: AbortSignal;
  /** Whether a model made it in the Chat panel. Breakpoints apply only to such calls. */
  isFromChat?: boolean;
}

/** A connection's calls that are under way. */
export class RunningCalls {
  private readonly calls = new Map<Call, CallOptions>();

  async run(call: Call, request: CallRequest, options: CallOptions): Promise<CallOutcome> {
    const cancel = call.cancel.bind(call);
    options.signal?.addEventListener('abort', cancel);
    this.calls.set(call, options);
    try {
      return await call.run(request);
    } finally {
      this.calls.delete(call);
      options.signal?.removeEventListener('abort', cancel);
    }
  }

  isFromChat(id: number): boolean {
    return [...this.calls].some(([call, { isFromChat }]) => isFromChat && call.id === id);
  }

  cancel(subject: string): void {
    for (const [call, options] of this.calls) if (options.subject === subject) call.cancel();
  }
}
