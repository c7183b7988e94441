import {
  at,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
  type JsonPath,
} from '@/lib/json/value';
import { createdTask } from '@/lib/protocol/tasks';
import { Recent } from '@/lib/recent';
import { createValidator } from '@/lib/schema/validate';
import type { OpenRequest } from '@/lib/trace/open-requests';
import type { SeenToolResult } from './rule';

const REMEMBERED_TOOLS = 100_000;
const REMEMBERED_TASKS = 1000;

/** Runs work that a server's schema can make endless. Throws if it takes too long. */
export type TimeLimited = <T>(work: () => T) => T;

interface Judge {
  schema: JsonObject;
  validate?: ReturnType<typeof createValidator>;
  /** It threw or took too long, and must not slow every later call. */
  isUnusable?: boolean;
}

/** Finds the tools' results among a run's answers, tasks included, and holds them to their schemas. */
export class ToolResults {
  private readonly judges = new Recent<string, Judge>(REMEMBERED_TOOLS);
  private readonly toolsByTask = new Recent<string | undefined, string>(REMEMBERED_TASKS);

  constructor(private readonly timeLimited: TimeLimited) {}

  noteTool(name: string, definition: JsonObject): void {
    const schema = objectAt(definition, 'outputSchema');
    if (schema) this.judges.set(name, { schema });
    else this.judges.delete(name);
  }

  /** `path` leads from the response to the tool's result. */
  find(
    { method, params }: OpenRequest,
    response: JsonObject,
  ): (SeenToolResult & { tool: string; path: JsonPath }) | undefined {
    const isOfTask = method === 'tasks/get' || method === 'tasks/result';
    if (method !== 'tools/call' && !isOfTask) return undefined;
    const tool = isOfTask
      ? this.toolsByTask.get(stringAt(params, 'taskId'))
      : stringAt(params, 'name');
    const path = method === 'tasks/get' ? ['result', 'result'] : ['result'];
    const result = at(response, ...path);
    if (tool === undefined || !isObject(result) || result.resultType === 'input_required')
      return undefined;
    const task = createdTask(result);
    if (!task) return { tool, path, result, isOfTask, faults: this.judge(tool, result) };
    this.toolsByTask.set(task.id, tool);
    return undefined;
  }

  private judge(tool: string, result: JsonObject): SeenToolResult['faults'] {
    const judge = this.judges.get(tool);
    const structured: Json | undefined = result.structuredContent;
    if (!judge || result.isError === true) return undefined;
    if (structured === undefined) return 'missing';
    if (judge.isUnusable) return 'unchecked';
    try {
      return this.timeLimited(() => (judge.validate ??= createValidator(judge.schema))(structured));
    } catch {
      judge.isUnusable = true;
      return 'unchecked';
    }
  }
}
