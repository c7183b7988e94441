import { create } from 'zustand';
import { BRIDGE_PATH, credentialFor } from '@/lib/bridge/address';
import type { Input, Operation, Outputs, ProxyMessage } from '@/lib/bridge/contract';
import type { InterceptState } from '@/lib/bridge/intercept-contract';
import { readProxyMessage } from '@/lib/bridge/read-message';
import type { ConnectionState } from '@/lib/bridge/state';
import { msg } from '@/lib/i18n/text';
import { FRAME_LIMIT, MAX_FRAME_BYTES } from '@/lib/limits';
import { TOKEN_KEY } from './boot-script';
import { takeEarlySocket } from './early-socket';
import { KEY_STATES_KEY, liveKey, MODELS_KEY, problemsKey, queryClient } from './query-client';

const RETRY_MS = 1000;
export const UNREACHABLE = msg`mcp-inspect is not running. Start it again, and this page reconnects by itself.`;
const TOO_LARGE = msg`This is over ${FRAME_LIMIT}, and was not sent. Send less.`;

interface BridgeState {
  link: 'opening' | 'open' | 'lost' | 'locked';
  connections: ConnectionState[];
  /** The proxy's latest announcement. */
  notice?: { message: string };
  launchLanguage?: Extract<ProxyMessage, { type: 'language' }>;
  /** Undefined until breakpoints are first used. */
  intercept?: InterceptState;
}

export const useBridge = create<BridgeState>(() => ({ link: 'opening', connections: [] }));

const pendingRequests = new Map<
  number,
  { resolve(output: unknown): void; reject(error: Error): void }
>();
const problemRevisions = new Map<string, number>();
const encoder = new TextEncoder();
let socket: WebSocket | undefined;
let lastId = 0;

export function ask<Name extends Operation>(
  operation: Name,
  input: Input<Name>,
): Promise<Outputs[Name]> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error(UNREACHABLE);
    const message = encoder.encode(JSON.stringify({ id: ++lastId, operation, input }));
    // The proxy would close the socket, and the page could not tell the user why.
    if (message.length > MAX_FRAME_BYTES) throw new Error(TOO_LARGE);
    pendingRequests.set(lastId, { resolve, reject });
    socket.send(message);
  });
}

/** Sends a body to one of the proxy's HTTP routes, and resolves with the body of the answer. */
export async function post(
  path: string,
  query: Record<string, string>,
  body: BodyInit,
): Promise<Blob> {
  const failed = (): never => {
    throw new Error(UNREACHABLE);
  };
  const url = `${path}?${new URLSearchParams(query).toString()}`;
  const headers = { Authorization: `Bearer ${credential()}` };
  const response = await fetch(url, { method: 'POST', headers, body }).catch(failed);
  if (!response.ok) throw new Error(await response.text());
  return response.blob().catch(failed);
}

/** Opens the socket, unless it is open, and opens it again whenever it drops. */
export function openBridge(): void {
  if (socket) return;
  const address = location.origin.replace(/^http/, 'ws') + BRIDGE_PATH;
  const early = takeEarlySocket();
  socket = early?.socket ?? new WebSocket(address, credential());
  socket.binaryType = 'arraybuffer';
  socket.onmessage = receive;
  socket.onopen = () => {
    refetch(MODELS_KEY);
    void queryClient.invalidateQueries({
      predicate: ({ queryKey, state }) =>
        queryKey[0] === 'live' || queryKey[0] === 'problems' || state.status === 'error',
    });
  };
  socket.onclose = () => void handleClose();
  early?.received.forEach(receive);
}

/** Stores a pasted token if the proxy accepts it. Returns whether it was accepted. */
export async function unlock(token: string): Promise<boolean> {
  if (await isRefused(credentialFor(token))) return false;
  localStorage.setItem(TOKEN_KEY, token);
  openBridge();
  return true;
}

function receive({ data }: MessageEvent<ArrayBuffer>): void {
  const message = readProxyMessage(new Uint8Array(data));
  switch (message.type) {
    case 'connections':
      useBridge.setState({ link: 'open', connections: message.connections });
      break;
    case 'notice':
      useBridge.setState({ notice: message });
      break;
    case 'language':
      useBridge.setState({ launchLanguage: message });
      break;
    case 'intercept':
      useBridge.setState({ intercept: message.state });
      break;
    case 'models':
      queryClient.setQueryData(MODELS_KEY, message.models);
      refetch(KEY_STATES_KEY);
      break;
    case 'recorded':
      refetch(liveKey(message.connection));
      if (problemRevisions.get(message.connection) !== message.problems)
        refetch(problemsKey(message.connection));
      problemRevisions.set(message.connection, message.problems);
      break;
    case 'reply':
      pendingRequests.get(message.id)?.resolve(message.output);
      pendingRequests.delete(message.id);
      break;
    case 'refusal':
      pendingRequests.get(message.id)?.reject(new Error(message.message));
      pendingRequests.delete(message.id);
  }
}

function refetch(queryKey: string[]): void {
  // Messages arrive in order, so a reply that is still pending is newer than this update.
  void queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
}

async function handleClose(): Promise<void> {
  socket = undefined;
  useBridge.setState({ intercept: undefined });
  for (const request of pendingRequests.values()) request.reject(new Error(UNREACHABLE));
  pendingRequests.clear();
  const locked = await isRefused(credential());
  useBridge.setState({ link: locked ? 'locked' : 'lost' });
  if (!locked) setTimeout(openBridge, RETRY_MS);
}

async function isRefused(presented: string): Promise<boolean> {
  const response = await fetch(BRIDGE_PATH, {
    headers: { Authorization: `Bearer ${presented}` },
  }).catch(() => undefined);
  return response?.status === 401;
}

function credential(): string {
  return credentialFor(localStorage.getItem(TOKEN_KEY) ?? '');
}
