import { asText } from '@/lib/json/as-text';
import { at, stringAt, type Json } from '@/lib/json/value';

/** From the least severe to the most. */
export const LOG_LEVELS = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export const LOG_METHOD = 'notifications/message';

/** The level filters that show a log message. A message with an unknown level passes them all. */
export function levelsShowing(params: Json | undefined): readonly LogLevel[] {
  const given = at(params, 'level');
  const index = LOG_LEVELS.findIndex((level) => level === given);
  return index < 0 ? LOG_LEVELS : LOG_LEVELS.slice(0, index + 1);
}

/** `level logger: data` */
export function logLine(params: Json | undefined): string {
  const [data = null, logger] = [at(params, 'data'), stringAt(params, 'logger')];
  const given = at(params, 'level');
  const level = LOG_LEVELS.find((known) => known === given) ?? '?';
  return `${level} ${logger ? `${logger}: ` : ''}${asText(data)}`;
}
