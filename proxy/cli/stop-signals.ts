import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** What a shell reports for a program that a signal has ended. */
export function shellExitCode(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** A command was stopped from outside. */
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

export function stopped(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    onStopSignal(resolve);
  });
}
