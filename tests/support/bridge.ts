import { once } from 'node:events';
import { WebSocket } from 'ws';
import { BRIDGE_PATH, credentialFor } from '@/lib/bridge/address';
import { readProxyMessage } from '@/lib/bridge/read-message';
import type { Defer } from './paths';

/** A page's end of the socket. `ask` resolves with the whole reply. */
export async function openBridge({ port, token }: { port: number; token: string }, defer: Defer) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${BRIDGE_PATH}`, credentialFor(token));
  const waiting = new Map();
  const announced: ReturnType<typeof JSON.parse>[] = [];
  socket.on('message', (data) => {
    const message = readProxyMessage(data as Buffer);
    if ('id' in message) waiting.get(message.id)(message);
    else announced.push(message);
  });
  defer(() => socket.terminate());
  await once(socket, 'open');
  const ask = (operation: string, input: unknown = {}) => {
    const id = waiting.size;
    socket.send(JSON.stringify({ id, operation, input }));
    return new Promise((resolve) => waiting.set(id, resolve));
  };
  return {
    socket,
    ask,
    announced,
    connections: () => announced.findLast(({ connections }) => connections)?.connections,
  };
}
