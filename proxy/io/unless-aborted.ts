import { addAbortListener } from 'node:events';

/** Resolves with nothing as soon as the signal fires. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => {
      resolve(undefined);
    });
    work.then(resolve, reject).finally(listener[Symbol.dispose]);
  });
}
