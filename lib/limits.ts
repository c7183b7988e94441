import { msg } from '@/lib/i18n/text';

const MIB = 1024 * 1024;

export const MAX_FRAME_BYTES = 128 * MIB;
export const MAX_JSON_DEPTH = 512;
export const MAX_CONFIG_BYTES = 10 * MIB;
export const MAX_SNAPSHOT_BYTES = 64 * MIB;
export const MAX_LIST_PAGES = 10_000;
export const MAX_PROBLEMS_PER_RULE = 5000;
export const MAX_AUTOMATIC_TRACE_BYTES = 2048 * MIB;
/** How much of a trace is kept in memory while its file cannot be written. */
export const MAX_UNWRITTEN_BYTES = 32 * MIB;

/** How many characters of one result's text a model is given. */
export const MAX_MODEL_RESULT_LENGTH = 400_000;
/** Each request repeats its whole conversation, so this is also the limit of a chat. */
export const MAX_MODEL_REQUEST_BYTES = 64 * MIB;
export const MAX_CALLS_IN_REPLY = 1000;
/** An export holds every secret of its trace in memory, in each spelling. */
export const MAX_EXPORT_SECRETS = 100_000;
/** Timers take a signed 32-bit delay, and fire immediately if the delay is larger. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export const MAX_RULE_DELAY_MS = 3_600_000;

/** The frame limit, worded for use in messages. */
export const FRAME_LIMIT = msg`the frame limit of ${MAX_FRAME_BYTES / MIB} MiB`;

/** How many requests to a model one message may cause, not counting retries. */
export const DEFAULT_MAX_STEPS = 10;
export const MAX_STEPS = 100;
