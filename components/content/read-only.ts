import type { ConnectionState } from '@/lib/bridge/state';

/** Whether this is a trace, opened from a file or followed from a tap, which can send nothing. */
export function isReadOnly({ recording }: ConnectionState): boolean {
  return recording !== undefined;
}

const LIVE = {
  edit: 'Edit or save this server…',
  close: 'Close this server',
  noCalls: 'Press Run to see the result here.',
  awaitingServer: 'Waiting for the server to answer…',
  awaitingInput: 'Waiting for your answer to the server’s question…',
};
const NOT_CONNECTED = {
  ...LIVE,
  noCalls: 'Once the server is connected, press Run to see the result here.',
};
const TRACE = {
  ...LIVE,
  edit: 'Connect to its server…',
  close: 'Close this trace',
  noCalls: 'The trace has no calls to this item.',
  awaitingInput: 'Waiting for the host to answer the server’s question…',
};
const ENDED_TRACE = {
  ...TRACE,
  awaitingServer: 'The trace ends before the server answered.',
  awaitingInput: 'The trace ends before the host answered the server’s question.',
};

/** The labels and hints that differ between a live connection and a trace. */
export function wordingFor({ recording, status }: ConnectionState): typeof LIVE {
  if (recording) return recording.phase === 'ended' ? ENDED_TRACE : TRACE;
  return status === 'Connected' ? LIVE : NOT_CONNECTED;
}
