import { currentLanguage } from '@/lib/i18n/text';

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 999_500) return `${rounded(bytes / 1000)} kB`;
  return `${rounded(bytes / 1_000_000)} MB`;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${rounded(ms)} ms`;
  if (ms < 120_000) return `${rounded(ms / 1000)} s`;
  return `${rounded(ms / 60_000)} min`;
}

/** Local time of day, as `14:02:11.204`. */
export function formatClock(epochMs: number): string {
  const date = new Date(epochMs);
  return `${date.toTimeString().slice(0, 8)}.${String(date.getMilliseconds()).padStart(3, '0')}`;
}

export function formatCount(count: number, noun: string): string {
  return `${formatInteger(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as `3 passed, 1 error`. */
export function nonZeroCounts(counts: [count: number, word: (count: number) => string][]): string {
  return counts.flatMap(([count, word]) => (count > 0 ? word(count) : [])).join(', ');
}

function rounded(amount: number): number {
  return amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount);
}

/** Small numbers skip `toLocaleString`, whose first call is slow enough to delay the first screen. */
export function formatInteger(integer: number): string {
  return integer < 1000 ? String(integer) : integer.toLocaleString('en-US');
}

/** In English the browser's region decides the order of day and month. */
export function formatDateTime(time: number): string {
  const language = currentLanguage();
  return new Date(time).toLocaleString(language === 'en' ? undefined : language);
}
