import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import type { Field } from './field';

/** One valid value per format; `#` stands for a digit from 1 to 9. */
const SAMPLES = {
  date: '2026-01-1#',
  time: '09:3#:00Z',
  'date-time': '2026-01-1#T09:30:00Z',
  duration: 'PT#H',
  email: 'user#@example.com',
  hostname: 'host#.example.com',
  ipv4: '192.0.2.#',
  ipv6: '2001:db8::#',
  uri: 'https://example.com/#',
  url: 'https://example.com/#',
  'uri-reference': '/path/#',
  'uri-template': 'https://example.com/#/{id}',
  uuid: '3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5#',
  'json-pointer': '/items/#',
  'relative-json-pointer': '#/name',
};

const PATTERNS = {
  date: 'YYYY-MM-DD',
  time: msg`hh:mm:ss with Z or an offset`,
  'date-time': msg`YYYY-MM-DDThh:mm:ss with Z or an offset`,
};

/** A format's name, with how to write it: `date (YYYY-MM-DD, such as 2026-01-11)`. */
export function explainFormat(format: string): string {
  const sample = stringAt(SAMPLES, format)?.replace('#', '1');
  const pattern = stringAt(PATTERNS, format);
  if (sample === undefined) return format;
  return pattern
    ? msg`${format} (${pattern}, such as ${sample})`
    : msg`${format} (such as ${sample})`;
}

export function formatSample({ keywords }: Field, variant = 0): string | undefined {
  return stringAt(SAMPLES, stringAt(keywords, 'format') ?? '')?.replace(
    '#',
    String((variant % 9) + 1),
  );
}

/** Formats a `Date` in local time, if the field's format is `date`, `time` or `date-time`. */
export function formatMoment({ keywords }: Field, moment: Date): string | undefined {
  const minutesAhead = -moment.getTimezoneOffset();
  const shifted = (from: number, minutes: number): string =>
    new Date(from + minutes * 60_000).toISOString();
  const local = shifted(moment.getTime(), minutesAhead);
  const offset = (minutesAhead < 0 ? '-' : '+') + shifted(0, Math.abs(minutesAhead)).slice(11, 16);
  const [date, time] = [local.slice(0, 10), local.slice(11, 19) + offset];
  // Zod writes a pattern beside the format, and by default that pattern refuses an offset.
  const both = 'pattern' in keywords ? `${moment.toISOString().slice(0, 19)}Z` : `${date}T${time}`;
  return stringAt({ date, time, 'date-time': both }, stringAt(keywords, 'format') ?? '');
}

export function holdsBase64({ keywords }: Field): boolean {
  return (
    keywords.contentEncoding === 'base64' ||
    /^(?:byte|base64)$/.test(stringAt(keywords, 'format') ?? '')
  );
}
