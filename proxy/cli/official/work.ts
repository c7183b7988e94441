import type * as z from 'zod';
import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import {
  isObject,
  objectAt,
  stringAt,
  withKey,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import type { OfficialError } from './official-error';

/** A method's result, or a report of one JSON value a line. `error` is raised once that is printed. */
export type Output = (
  { result: Json; appInfo?: JsonObject } | { lines: Json[]; summary?: string }
) & { error?: OfficialError };

export type Work = (driver: Driver) => Promise<Output>;

export function requesting(method: string, params: JsonObject, schema: z.ZodType): Work {
  return async (driver) => ({ result: await resultOf(driver, method, params, schema) });
}

/** A request's result, as the official Inspector prints it. An error answer throws a `Failure`. */
export async function resultOf(
  driver: Driver,
  method: string,
  params: JsonObject,
  schema: z.ZodType,
): Promise<Json> {
  const { result = null, error } = await driver.request(method, params);
  if (error === undefined)
    return normalized(isObject(result) ? withKey(result, 'resultType', undefined) : result, schema);
  throw new Failure('error', {
    cause: stringAt(error, 'message') ?? stringifyJson(error),
    evidence: [],
    fix: '',
  });
}

/** Orders keys by the SDK's schema, like the official Inspector. An invalid value is unchanged. */
export function normalized(value: Json, schema: z.ZodType): Json {
  return objectAt(schema.safeParse(value).data as Json | undefined) ?? value;
}

export function requireFlag(value: string | undefined, flag: string): string {
  if (value) return value;
  throw new InputError(`${flag} is missing.`);
}
