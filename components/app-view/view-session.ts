import { ProtocolError } from '@modelcontextprotocol/client';
import {
  AppBridge,
  type McpUiDisplayMode,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import { ask } from '@/components/state/bridge';
import type { OpenedView } from '@/lib/bridge/view-contract';
import type { Diagnosis } from '@/lib/diagnosis';
import type { Json } from '@/lib/json/value';
import { isWebAddress } from '@/lib/text/web-address';
import type { ViewReport } from '@/lib/trace/events';
import { ViewFrame } from './frame';
import { ignoreClosed, ViewChannel, type ViewAddress } from './view-channel';
import { ViewWatch } from './view-watch';

const TEARDOWN_MS = 1000;

/** What a view asks the host to pass on, to the model or to the user. */
export type ViewOutput =
  { kind: 'message' | 'context'; result: Json } | { kind: 'link'; url: string };

export interface ViewEvents {
  /** The view has finished its handshake. It does so again if it reloads itself. */
  onReady: (modes: McpUiDisplayMode[] | undefined) => void;
  onHeight: (height: number) => void;
  onOutput: (output: ViewOutput) => void;
  onReport: (report: ViewReport) => void;
  /** The view responds again, after a report that it was stuck. */
  onRecovery: () => void;
  /** Returns the mode that the view then has. */
  onModeRequest: (mode: McpUiDisplayMode) => McpUiDisplayMode;
  /** The view has been removed, and will not come back. */
  onFailure: (diagnosis: Diagnosis) => void;
}

/** One view, from when its frame is made until it has been torn down. */
export class ViewSession {
  readonly bridge: AppBridge;
  private readonly address: ViewAddress;
  private readonly frame: ViewFrame;
  private readonly watch: ViewWatch;
  private readonly channel: ViewChannel;
  private phase: 'starting' | 'ready' | 'closing' | 'closed' = 'starting';

  constructor(
    connection: string,
    private readonly opened: OpenedView,
    hostContext: McpUiHostContext,
    private readonly events: ViewEvents,
  ) {
    const fail = (diagnosis: Diagnosis): void => {
      if (this.phase !== 'closing') events.onFailure(diagnosis);
      this.end(diagnosis);
    };
    this.address = { connection, view: opened.id };
    this.frame = new ViewFrame(opened);
    const watch = (this.watch = new ViewWatch(this.frame.address, {
      onReport: (report) => {
        this.channel.report(report);
      },
      onRecovery: events.onRecovery,
      isFetched: () => ask('isViewFetched', { path: opened.path }).catch(() => false),
      onFailure: fail,
    }));
    this.channel = new ViewChannel(this.address, this.frame.iframe, {
      onSignal: watch.noteSignal.bind(watch),
      onMethod: watch.noteMethod.bind(watch),
      onReport: events.onReport,
      onOverLimit: fail,
    });
    this.frame.iframe.addEventListener('load', watch.noteLoad.bind(watch));
    this.bridge = new AppBridge(null, opened.hostInfo, capabilitiesFor(opened), { hostContext });
    this.handleRequests();
  }

  /** The display modes that the view declares in its handshake, as the stable specification has it. */
  get modes(): McpUiDisplayMode[] | undefined {
    const declared: { availableDisplayModes?: McpUiDisplayMode[] } | undefined =
      this.bridge.getAppCapabilities();
    return declared?.availableDisplayModes;
  }

  start(container: HTMLElement): void {
    void this.bridge.connect(this.channel);
    this.frame.showIn(container);
  }

  /** A host may start nothing before the handshake has ended, and has nothing to say after teardown. */
  ifReady(send: (bridge: AppBridge) => Promise<void> | undefined): void {
    if (this.phase === 'ready') send(this.bridge)?.catch(ignoreClosed);
  }

  /** Gives a view that is ready a moment to save its state. */
  close(): void {
    if (this.phase !== 'ready') {
      this.end();
      return;
    }
    this.phase = 'closing';
    this.watch.stop();
    // While a view that hangs is kept, the browser would put the next view into the same process.
    const canWait = this.watch.isResponsive && this.frame.setAside();
    void this.bridge
      .teardownResource({}, { timeout: canWait ? TEARDOWN_MS : 1 })
      .catch(ignoreClosed)
      .finally(() => {
        this.end();
      });
  }

  private end(diagnosis?: Diagnosis): void {
    if (this.phase === 'closed') return;
    this.phase = 'closed';
    this.watch.stop();
    this.frame.remove();
    void this.bridge.close();
    ask('closeView', { ...this.address, path: this.opened.path, diagnosis }).catch(ignoreClosed);
  }

  private handleRequests(): void {
    const { bridge, events } = this;
    const accept = (output: ViewOutput): Promise<Record<string, never>> => {
      events.onOutput(output);
      return Promise.resolve({});
    };
    bridge.addEventListener('initialized', () => {
      if (this.phase !== 'starting' && this.phase !== 'ready') return;
      this.phase = 'ready';
      events.onReady(this.modes);
    });
    bridge.addEventListener('sizechange', ({ height }) => {
      if (height !== undefined) events.onHeight(height);
    });
    bridge.onmessage = ({ content }) => accept({ kind: 'message', result: asJson({ content }) });
    bridge.onupdatemodelcontext = (result) => accept({ kind: 'context', result: asJson(result) });
    bridge.onopenlink = async ({ url }) => ({
      ...(await accept({ kind: 'link', url })),
      ...(!isWebAddress(url) && { isError: true }),
    });
    bridge.onrequestdisplaymode = ({ mode }) =>
      Promise.resolve({ mode: events.onModeRequest(mode) });
    bridge.oncalltool = this.forward;
    bridge.onreadresource = this.forward;
    bridge.onlistresources = this.forward;
    bridge.onlistresourcetemplates = this.forward;
    bridge.onlistprompts = this.forward;
  }

  /** The server's answer is passed on unchecked, so that the view gets what a host would give it. */
  private readonly forward = async <Result>(
    _: unknown,
    { mcpReq }: { mcpReq: { id: string | number } },
  ): Promise<Result> => {
    const text = await ask('forwardViewRequest', {
      ...this.address,
      id: JSON.stringify(mcpReq.id),
    });
    const { result, error } = JSON.parse(text) as {
      result: Result;
      error?: { code: number; message: string; data?: unknown };
    };
    if (error) throw new ProtocolError(error.code, error.message, error.data);
    return result;
  };
}

/** A posted value may hold a Date or a Map, which a host would write as JSON for its model. */
function asJson(posted: object): Json {
  return JSON.parse(JSON.stringify(posted)) as Json;
}

function capabilitiesFor({
  csp,
  permissions,
}: OpenedView): ConstructorParameters<typeof AppBridge>[2] {
  const content = { text: {}, image: {} };
  return {
    openLinks: {},
    serverTools: { listChanged: true },
    serverResources: { listChanged: true },
    logging: {},
    message: content,
    updateModelContext: { ...content, structuredContent: {} },
    sandbox: { csp, permissions: Object.fromEntries(permissions.map(([key]) => [key, {}])) },
  };
}
