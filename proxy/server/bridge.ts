import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { UPLOAD_PATH } from '@/lib/bridge/address';
import { pageMessageSchema, type ProxyMessage } from '@/lib/bridge/contract';
import { messageOf } from '@/lib/errors';
import { english } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import type { Sandbox } from '@/proxy/apps/sandbox';
import { Workspace } from '@/proxy/connection/workspace';
import { RawJson, WithEnclosure } from './handlers';
import { createOperations, type Perform, type InspectorPaths } from './operations';
import { Pages } from './pages';
import { receiveTrace, sendExport } from './trace-transfers';

const BATCH_MS = 40;
/** A page with this many unsent updates gets no more until its socket has drained. */
const MAX_BACKLOG = 50;
const POLICY_VIOLATION = 1008;

/** The WebSocket between the proxy and its pages. It is reached only through the guard. */
export class Bridge {
  readonly workspace: Workspace;
  private readonly perform: Perform;
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  private readonly pages = new Pages(this.sockets.clients, send);
  private readonly grownTraces = new Set<string>();
  private readonly backlogs = new WeakMap<WebSocket, { count: number; hasSkipped: boolean }>();
  private readonly launch = crypto.randomUUID();
  private stateChanged = false;
  private lastFaults = '';
  /** A notice from before the first page was opened. */
  private unseenNotice: ProxyMessage | undefined;
  private batchTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly paths: InspectorPaths,
    sandbox: Sandbox,
  ) {
    const workspace = (this.workspace = new Workspace(paths.home, paths.models));
    this.perform = createOperations(workspace, sandbox, this.pages, paths);
    workspace.on('change', () => {
      this.stateChanged = true;
      this.scheduleBroadcast();
    });
    workspace.on('recorded', (connection) => {
      this.grownTraces.add(connection);
      this.scheduleBroadcast();
    });
    workspace.on('models', (models) => {
      for (const page of this.sockets.clients) send(page, { type: 'models', models });
    });
    workspace.on('notice', (message) => {
      const notice = { type: 'notice', message } as const;
      if (this.sockets.clients.size === 0) this.unseenNotice = notice;
      for (const page of this.sockets.clients) send(page, notice);
    });
  }

  accept(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, socket, head, (page) => {
      page.on('error', () => {
        page.terminate();
      });
      page.on('message', (data: Buffer) => void this.handleMessage(page, data.toString()));
      const { language } = this.paths;
      if (language) send(page, { type: 'language', language, launch: this.launch });
      send(page, this.connectionsMessage());
      this.pages.add(page);
      if (this.unseenNotice) send(page, this.unseenNotice);
      this.unseenNotice = undefined;
    });
  }

  /** Traces can be too large for a message, so uploads and exports are streamed over HTTP. */
  transfer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://localhost');
    const context = { workspace: this.workspace, home: this.paths.home, query };
    return (pathname === UPLOAD_PATH ? receiveTrace : sendExport)(context, request, response);
  }

  async close(): Promise<void> {
    this.pages.emit('close');
    for (const page of this.sockets.clients) page.terminate();
    await this.workspace.closeAll();
  }

  private async handleMessage(page: WebSocket, text: string): Promise<void> {
    const message = pageMessageSchema.safeParse(tryParseJson(text));
    if (!message.success) {
      page.close(POLICY_VIOLATION, english`Not a bridge message`);
      return;
    }
    const { id, operation, input } = message.data;
    // A quick call's result is painted before History is, and the page then catches up only once.
    if (operation === 'call') this.scheduleBroadcast(BATCH_MS);
    try {
      const output = await this.perform(operation, input);
      // The page must receive a new connection's state before the reply that gives its id.
      if (this.stateChanged) this.broadcast();
      reply(page, id, output);
    } catch (error) {
      send(page, { type: 'refusal', id, message: messageOf(error) });
    }
  }

  /** The first change after an idle period is sent at once. Later changes are sent in batches. */
  private scheduleBroadcast(delayMs = 0): void {
    this.batchTimer ??= setTimeout(() => {
      this.batchTimer = undefined;
      if (this.broadcast()) this.scheduleBroadcast(BATCH_MS);
    }, delayMs);
  }

  private broadcast(): boolean {
    const faults = this.workspace.views.map(({ trace }) => trace.fault?.cause).join('');
    const messages = [
      ...(this.stateChanged || faults !== this.lastFaults ? [this.connectionsMessage()] : []),
      ...this.recordedMessages((id) => this.grownTraces.has(id)),
    ];
    this.stateChanged = false;
    this.lastFaults = faults;
    this.grownTraces.clear();
    for (const page of this.sockets.clients)
      for (const message of messages) this.sendUnlessBacklogged(page, message);
    return messages.length > 0;
  }

  private sendUnlessBacklogged(page: WebSocket, message: ProxyMessage): void {
    const backlog = this.backlogs.get(page) ?? { count: 0, hasSkipped: false };
    this.backlogs.set(page, backlog);
    if (backlog.count >= MAX_BACKLOG) {
      backlog.hasSkipped = true;
      return;
    }
    backlog.count++;
    send(page, message, () => {
      if (--backlog.count > 0 || !backlog.hasSkipped) return;
      backlog.hasSkipped = false;
      for (const latest of [this.connectionsMessage(), ...this.recordedMessages(() => true)])
        send(page, latest);
    });
  }

  private recordedMessages(isIncluded: (id: string) => boolean): ProxyMessage[] {
    return this.workspace.views
      .filter(({ id }) => isIncluded(id))
      .map(({ id, trace }) => ({
        type: 'recorded',
        connection: id,
        problems: trace.history.problems.revision,
      }));
  }

  private connectionsMessage(): ProxyMessage {
    return { type: 'connections', connections: this.workspace.states };
  }
}

function reply(page: WebSocket, id: number, output: unknown): void {
  if (output instanceof RawJson)
    sendPieces(page, [`{"type":"reply","id":${id},"output":`, ...output.pieces, '}']);
  else if (output instanceof WithEnclosure)
    sendPieces(page, [
      JSON.stringify({ type: 'reply', id, output: output.output }),
      '\n',
      output.enclosure,
    ]);
  else send(page, { type: 'reply', id, output });
}

/** Copies each piece once, into one message. */
function sendPieces(page: WebSocket, pieces: (Buffer | string)[]): void {
  const message = Buffer.allocUnsafe(
    pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0),
  );
  let end = 0;
  for (const piece of pieces)
    end += typeof piece === 'string' ? message.write(piece, end) : piece.copy(message, end);
  page.send(message);
}

function send(page: WebSocket, message: ProxyMessage, onSent?: () => void): void {
  page.send(Buffer.from(JSON.stringify(message)), onSent);
}
