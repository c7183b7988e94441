/** How long the tap waits, in milliseconds. */
export const WAITS = {
  /** For the calls in flight, before the old process is stopped. */
  drain: 10_000,
  /** For a new process, before a held call gets an error. Most hosts wait 60 seconds. */
  call: 25_000,
  /** For a new process, before the tap answers a handshake or a list itself. Cline gives a starting server 10 seconds. */
  opening: 8000,
  /** For a new process to answer a request of the tap's that follows the handshake. */
  restore: 5000,
  /** For the server to exit after the host has closed stdin. */
  exit: 5000,
};

export type Waits = typeof WAITS;
