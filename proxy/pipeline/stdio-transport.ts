import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { unmaskNumbers } from '@/lib/json/exact-number';
import type { ServerProcess } from '@/proxy/process/server-process';
import type { Recorder } from './recorder';

/**
 * The SDK's view of a server's process. It does not own the process: the SDK closes its transport
 * after a refused handshake, and the next attempt goes to the same process.
 */
export class StdioTransport implements Transport {
  // The SDK takes a transport with these two keys for stdio, and negotiates accordingly.
  readonly pid = null;
  readonly stderr = null;

  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  constructor(
    private readonly server: ServerProcess,
    private readonly recorder: Recorder,
  ) {}

  start(): Promise<void> {
    this.recorder.on('stdioMessage', this.deliver);
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.server.writeLine(this.recorder.sent(unmaskNumbers(JSON.stringify(message))));
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.recorder.off('stdioMessage', this.deliver);
    this.onclose?.();
    return Promise.resolve();
  }

  private readonly deliver = (message: JSONRPCMessage): void => {
    this.onmessage?.(message);
  };
}
