import { BRIDGE_PATH, credentialFor } from '@/lib/bridge/address';
import { TOKEN_KEY } from './boot-script';

interface EarlySocket {
  socket: WebSocket;
  received: MessageEvent<ArrayBuffer>[];
}

/** Opens the socket while the scripts still load, so that the first render has the proxy's state. */
export const EARLY_SOCKET_SCRIPT = `{
const credential = (${credentialFor.toString()})(localStorage.getItem('${TOKEN_KEY}') ?? '');
const socket = new WebSocket(location.origin.replace(/^http/, 'ws') + '${BRIDGE_PATH}', credential);
const received = [];
socket.binaryType = 'arraybuffer';
socket.onmessage = (event) => received.push(event);
window.earlySocket = { socket, received };
}`;

/** Hands that socket over once. Undefined if the page has none, or it has closed. */
export function takeEarlySocket(): EarlySocket | undefined {
  const holder = window as { earlySocket?: EarlySocket };
  const { earlySocket } = holder;
  delete holder.earlySocket;
  return earlySocket && earlySocket.socket.readyState <= WebSocket.OPEN ? earlySocket : undefined;
}
