import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A command was stopped from outside. Its exit code is the one that a shell would report. */
export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(signal);
    this.exitCode = 128 + constants.signals[signal];
  }
}

export function onStopSignal(stop: (signal: NodeJS.Signals) => void, until?: AbortSignal): void {
  for (const signal of STOP_SIGNALS) {
    process.on(signal, stop);
    until?.addEventListener('abort', () => process.off(signal, stop));
  }
}

export function stopped(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    onStopSignal(resolve);
  });
}
