import type { ServerSpec } from '@/lib/target/spec';
import type { Connection } from '@/proxy/connection/connection';
import { Driver, type Answerer } from '@/proxy/driver/driver';
import { startEarly } from '@/proxy/launch/started-server';
import { Interrupted, onStopSignal } from './stop-signals';
import { muteOutput } from './terminal';
import { reportTraceFault } from './trace-fault';

export interface Interaction {
  answer: Answerer;
  /** Returns whether it has dealt with a stop signal, so that the command goes on. */
  handlesSignal?: (signal: NodeJS.Signals) => boolean;
}

/** Starts or connects to a server, runs `work`, and then closes the connection. */
export async function withDriver<T>(
  spec: ServerSpec,
  { trace, answer, handlesSignal }: Interaction & { trace: string | undefined },
  work: (driver: Driver) => Promise<T>,
): Promise<T> {
  const started = startEarly(spec);
  const listening = new AbortController();
  let connection: Connection | undefined;
  try {
    connection = (await import('./command-connection')).commandConnection(spec, trace);
    const interrupted = new Promise<never>((_, reject) => {
      onStopSignal((signal) => {
        if (handlesSignal?.(signal)) return;
        muteOutput();
        reject(new Interrupted(signal));
      }, listening.signal);
    });
    void connection.restart(undefined, { started });
    return await Promise.race([work(new Driver(connection, answer)), interrupted]);
  } finally {
    await (connection ? connection.close() : started?.process.stop({ readsInput: false }));
    if (connection) reportTraceFault(connection.trace, { isNamed: trace !== undefined });
    listening.abort();
  }
}
