import { headerOf, type Refusal } from './refusal';

/** The wait that the provider asked for. Gemini names it in its error, and others in a header. */
export function retryAfterMs(refusal: Refusal): number | undefined {
  const given =
    headerOf(refusal, 'retry-after')?.trim() ?? /"retryDelay":"([\d.]+)s"/.exec(refusal.said)?.[1];
  if (given === undefined) return undefined;
  if (/^\d+(?:\.\d+)?$/.test(given)) return Math.ceil(Number(given) * 1000);
  // A date is compared with the provider's own clock, since ours may be wrong.
  const now = Date.parse(headerOf(refusal, 'date') ?? '') || (refusal.response?.time ?? NaN);
  const ms = given.endsWith('GMT') ? Date.parse(given) - now : NaN;
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}
