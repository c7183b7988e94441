const MIB = 1024 * 1024;

export const MAX_FRAME_BYTES = 128 * MIB;
export const MAX_JSON_DEPTH = 512;
export const MAX_CONFIG_BYTES = 10 * MIB;
export const MAX_LIST_PAGES = 10_000;
export const MAX_PROBLEMS_PER_RULE = 5000;
export const MAX_AUTOMATIC_TRACE_BYTES = 2048 * MIB;

/** Timers take a signed 32-bit delay, and fire at once past it. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** The frame limit as messages name it. */
export const FRAME_LIMIT = `the frame limit of ${MAX_FRAME_BYTES / MIB} MiB`;
