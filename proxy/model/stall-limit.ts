import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import { quoted } from '@/lib/text/plain';

export const STALL_VARIABLE = 'MCP_INSPECT_MODEL_TIMEOUT_MS';

/** A local model on a slow machine may read a long prompt for this long before its first token. */
const DEFAULT_STALL_MS = 120_000;

/** How long a provider may send nothing. */
export function stallLimitMs(): number {
  const given = process.env[STALL_VARIABLE]?.trim();
  if (!given) return DEFAULT_STALL_MS;
  const ms = /^\d+$/.test(given) ? Number(given) : 0;
  if (ms >= 1 && ms <= MAX_TIMEOUT_MS) return ms;
  throw new InputError(
    msg`${STALL_VARIABLE} is ${quoted(given)}. Give milliseconds from 1 to ${MAX_TIMEOUT_MS}, such as 600000.`,
  );
}
