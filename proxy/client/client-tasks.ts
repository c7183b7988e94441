import { randomUUID } from 'node:crypto';
import { english } from '@/lib/i18n/text';
import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { INVALID_PARAMS } from '@/lib/protocol/error-codes';
import { Refusal, type Questions } from './questions';

const POLL_INTERVAL_MS = 1000;

interface ClientTask {
  state: JsonObject;
  answer: Promise<JsonObject>;
  cancellation: AbortController;
}

/**
 * In 2025-11-25 a server may put its question as a task: it gets a handle at once, and polls for
 * the user's answer. The tasks last as long as the run.
 */
export class ClientTasks {
  private readonly tasks = new Map<string, ClientTask>();

  constructor(
    private readonly questions: Questions,
    private readonly runEnded: AbortSignal,
  ) {}

  /** Undefined if the request has nothing to do with tasks. */
  handle(method: string, params: Json): JsonObject | Promise<JsonObject> | undefined {
    if (method === 'tasks/list')
      return { tasks: Array.from(this.tasks.values(), ({ state }) => state) };
    if (!method.startsWith('tasks/'))
      return at(params, 'task') ? { task: this.start(method, params) } : undefined;

    const taskId = stringAt(params, 'taskId') ?? '';
    const task = this.tasks.get(taskId);
    if (!task) throw new Refusal(INVALID_PARAMS, english`There is no such task`);
    if (method === 'tasks/result') {
      return task.answer.then((result) => ({
        ...result,
        _meta: { 'io.modelcontextprotocol/related-task': { taskId } },
      }));
    }
    if (method === 'tasks/cancel') {
      if (!finish(task, 'cancelled'))
        throw new Refusal(INVALID_PARAMS, english`The task has already ended`);
      task.cancellation.abort();
    }
    return task.state;
  }

  private start(method: string, params: Json): JsonObject {
    this.questions.assertOffered(method, params);
    const [taskId, now] = [randomUUID(), new Date().toISOString()];
    const cancellation = new AbortController();
    const task = {
      state: {
        taskId,
        status: 'working',
        createdAt: now,
        lastUpdatedAt: now,
        ttl: null,
        pollInterval: POLL_INTERVAL_MS,
      },
      answer: this.questions.ask(
        method,
        params,
        AbortSignal.any([cancellation.signal, this.runEnded]),
      ),
      cancellation,
    };
    task.answer.then(
      () => finish(task, 'completed'),
      () => finish(task, 'failed'),
    );
    this.tasks.set(taskId, task);
    return task.state;
  }
}

function finish(task: ClientTask, status: string): boolean {
  if (task.state.status !== 'working') return false;
  task.state = { ...task.state, status, lastUpdatedAt: new Date().toISOString() };
  return true;
}
