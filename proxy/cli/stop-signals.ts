import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The exit code that a shell reports for a program killed by this signal. */
export function shellExitCode(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** Thrown when a signal stops a command. */
export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(signal);
    this.exitCode = shellExitCode(signal);
  }
}

export function onStopSignal(stop: (signal: NodeJS.Signals) => void, until?: AbortSignal): void {
  for (const signal of STOP_SIGNALS) {
    process.on(signal, stop);
    until?.addEventListener('abort', () => process.off(signal, stop));
  }
}

export function nextStopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    onStopSignal(resolve);
  });
}
