import type { ConnectionState } from '@/lib/bridge/state';
import { msg } from '@/lib/i18n/text';

/** Whether this is a trace, opened from a file or followed from a tap, which can send nothing. */
export function isReadOnly({ recording }: ConnectionState): boolean {
  return recording !== undefined;
}

const LIVE = {
  edit: msg`Edit or save this server…`,
  close: msg`Close this server`,
  noCalls: msg`Press Run to see the result here.`,
  awaitingServer: msg`Waiting for the server to answer…`,
  awaitingInput: msg`Waiting for your answer to the server’s question…`,
};
const NOT_CONNECTED = {
  ...LIVE,
  noCalls: msg`Once the server is connected, press Run to see the result here.`,
};
const TRACE = {
  ...LIVE,
  edit: msg`Connect to its server…`,
  close: msg`Close this trace`,
  noCalls: msg`The trace has no calls to this item.`,
  awaitingInput: msg`Waiting for the host to answer the server’s question…`,
};
const ENDED_TRACE = {
  ...TRACE,
  awaitingServer: msg`The trace ends before the server answered.`,
  awaitingInput: msg`The trace ends before the host answered the server’s question.`,
};

/** The labels and hints that differ between a live connection and a trace. */
export function wordingFor({ recording, status }: ConnectionState): typeof LIVE {
  if (recording) return recording.phase === 'ended' ? ENDED_TRACE : TRACE;
  return status === 'Connected' ? LIVE : NOT_CONNECTED;
}
