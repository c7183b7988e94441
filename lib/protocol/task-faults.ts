import * as z from 'zod';
import { stringAt, type JsonObject } from '@/lib/json/value';
import type { Fault } from '@/lib/schema/fault';
import { inputRequestFaults } from './modern-results';
import { faultsAgainst } from './zod-faults';

const TASK = z.object({
  taskId: z.string(),
  status: z.enum(['working', 'input_required', 'completed', 'failed', 'cancelled']),
  statusMessage: z.string().optional(),
  createdAt: z.string(),
  lastUpdatedAt: z.string(),
});
const LEGACY_TASK = TASK.extend({
  ttl: z.number().nullable(),
  pollInterval: z.number().optional(),
});
const MODERN_TASK = TASK.extend({
  ttlMs: z.number().nullable(),
  pollIntervalMs: z.number().optional(),
});
const LEGACY_ANNOUNCEMENT = z.object({ task: LEGACY_TASK });

/** What a polled task must carry, by its status. */
const POLLED_TASKS = new Map<string | undefined, z.ZodType>([
  ['input_required', MODERN_TASK.extend({ inputRequests: z.looseObject({}) })],
  ['completed', MODERN_TASK.extend({ result: z.looseObject({}) })],
  ['failed', MODERN_TASK.extend({ error: z.object({ code: z.int(), message: z.string() }) })],
]);

/** Checks a result that creates a task. */
export function createdTaskFaults(result: JsonObject, isModern: boolean): Fault[] {
  return faultsAgainst(isModern ? MODERN_TASK : LEGACY_ANNOUNCEMENT, result);
}

/** Checks the result of `tasks/get`. */
export function polledTaskFaults(task: JsonObject, isModern: boolean): Fault[] {
  if (!isModern) return faultsAgainst(LEGACY_TASK, task);
  const schema = POLLED_TASKS.get(stringAt(task, 'status')) ?? MODERN_TASK;
  return [...faultsAgainst(schema, task), ...inputRequestFaults(task)];
}
