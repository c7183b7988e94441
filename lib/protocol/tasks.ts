import { at, numberAt, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { responseIn } from './message';

const DEFAULT_POLL_MS = 1000;

export interface TaskState {
  id: string;
  status: string;
  message: string | undefined;
  pollMs: number;
}

/** The task that a server created in place of a result, in either era. */
export function createdTask(result: Json | undefined): TaskState | undefined {
  return readTask(at(result, 'resultType') === 'task' ? result : at(result, 'task'));
}

/** Whether a result is meant as a task. In the legacy era, the request must have asked for a task. */
export function announcesTask(
  params: Json | undefined,
  result: JsonObject,
  isModern: boolean,
): boolean {
  return isModern
    ? result.resultType === 'task'
    : at(params, 'task') !== undefined && 'task' in result;
}

export function readTask(task: Json | undefined): TaskState | undefined {
  const id = stringAt(task, 'taskId');
  if (id === undefined) return undefined;
  return {
    id,
    status: stringAt(task, 'status') ?? 'working',
    message: stringAt(task, 'statusMessage'),
    pollMs: numberAt(task, 'pollIntervalMs') ?? numberAt(task, 'pollInterval') ?? DEFAULT_POLL_MS,
  };
}

/** Whether a modern result asks the client to repeat its request with input. */
export function needsInput(result: Json | undefined): boolean {
  return at(result, 'resultType') === 'input_required';
}

export function isFinished({ status }: TaskState): boolean {
  return status !== 'working' && status !== 'input_required';
}

/** The `result` or `error` of a call, from its last response. A finished modern task holds them inside. */
export function outcomeOf(response: JsonObject, { isOfTask }: { isOfTask: boolean }): JsonObject {
  const { result = null, error = null } =
    (isOfTask ? objectAt(response, 'result') : undefined) ?? response;
  return error === null ? { result } : { error };
}

export function outcomeIn(raw: string, { id, method }: { id: string; method: string }): JsonObject {
  return outcomeOf(responseIn(raw, id) ?? {}, { isOfTask: method === 'tasks/get' });
}
