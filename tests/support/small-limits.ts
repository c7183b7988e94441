// A test passes these limits with a few megabytes. The field tests pass the real ones.
export * from '../../lib/limits';

export const MAX_FRAME_BYTES = 2 * 1024 * 1024;
export const MAX_MODEL_REQUEST_BYTES = 1024 * 1024;
export const MAX_EXPORT_SECRETS = 100;
export const MAX_LIST_PAGES = 100;
export const FRAME_LIMIT = 'the frame limit of 2 MiB';
