import type { Writable } from 'node:stream';
import type { JsonObject } from '@/lib/json/value';
import { ACKNOWLEDGED } from '@/lib/protocol/listen';
import { withLineFeed } from '@/proxy/io/wire-text';
import { frameOf, type Frame } from '@/proxy/pipeline/frame';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import { HostSession } from './host-session';
import { bytesOf } from './messages';
import { ServerRequests } from './server-requests';

/** The host's end of the tap, which outlasts every process of the server. */
export class HostSide {
  readonly session = new HostSession();
  readonly serverRequests = new ServerRequests();

  constructor(
    private readonly stdout: Writable,
    private readonly tell: (message: string) => void,
  ) {}

  write(frame: Frame): void {
    this.stdout.write(withLineFeed(bytesOf(frame)));
  }

  /** Records and sends a message of the tap's own. `parent` is the frame that it answers or replaces. */
  send(pipeline: Pipeline, message: JsonObject, parent?: number): void {
    const frame = frameOf(message);
    pipeline.recordFrame('inspector', frame, { byTap: true, parent });
    this.write(frame);
  }

  /** Answers a request in the server's place. */
  answer(pipeline: Pipeline, request: JsonObject, seq: number, answer: JsonObject): void {
    const opensStream = answer.method === ACKNOWLEDGED;
    if (opensStream) this.session.noteStream(request);
    else this.session.noteAnswer(request, answer);
    this.send(pipeline, answer, opensStream ? undefined : seq);
  }

  /** Tells the user something, in the host's log of the server and in the trace. */
  note(pipeline: Pipeline, message: string): void {
    pipeline.record({ from: 'inspector', kind: 'stderr', raw: `mcp-inspect: ${message}` });
    this.tell(message);
  }
}
