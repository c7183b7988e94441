import * as sdk from '@modelcontextprotocol/core';
import * as z from 'zod';
import { stringAt, type JsonObject } from '@/lib/json/value';
import type { Fault } from '@/lib/schema/fault';
import { inputRequestFaults } from './modern-results';
import { faultsAgainst } from './zod-faults';

/** The tasks extension of 2026-07-28 renames the two durations. */
const MODERN_TASK = sdk.TaskSchema.omit({ ttl: true, pollInterval: true }).extend({
  ttlMs: z.number().nullable(),
  pollIntervalMs: z.number().optional(),
});

/** What a polled task must carry, by its status. */
const POLLED_TASKS = new Map<string | undefined, z.ZodType>([
  ['input_required', MODERN_TASK.extend({ inputRequests: z.looseObject({}) })],
  ['completed', MODERN_TASK.extend({ result: z.looseObject({}) })],
  ['failed', MODERN_TASK.extend({ error: z.object({ code: z.int(), message: z.string() }) })],
]);

/** For the result that announces a task. */
export function createdTaskFaults(result: JsonObject, isModern: boolean): Fault[] {
  return faultsAgainst(isModern ? MODERN_TASK : sdk.CreateTaskResultSchema, result);
}

/** For the result of `tasks/get`. */
export function polledTaskFaults(task: JsonObject, isModern: boolean): Fault[] {
  if (!isModern) return faultsAgainst(sdk.GetTaskResultSchema, task);
  const schema = POLLED_TASKS.get(stringAt(task, 'status')) ?? MODERN_TASK;
  return [...faultsAgainst(schema, task), ...inputRequestFaults(task)];
}
