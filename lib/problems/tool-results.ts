import { stringifyJson } from '@/lib/json/text';
import { at, isObject, objectAt, stringAt, type JsonObject, type JsonPath } from '@/lib/json/value';
import { announcesTask, createdTask } from '@/lib/protocol/tasks';
import { isModern } from '@/lib/protocol/versions';
import { RecentMap } from '@/lib/recent-map';
import { quickLengthFor } from '@/lib/schema/quick-length';
import type { OpenRequest } from '@/lib/session/open-requests';
import { OutputValidator, type OutputVerdict } from './output-validator';
import type { SeenToolResult } from './rule';

const REMEMBERED_TOOLS = 100_000;
const REMEMBERED_TASKS = 1000;
const MAX_KEPT_ARGUMENTS_LENGTH = 10_000;

/** Runs work that a server's schema can make run forever. Throws if the work takes too long. */
export type TimeLimited = <T>(work: () => T) => T;

type ToolCall = Pick<SeenToolResult, 'tool' | 'args'>;

interface Output {
  schema: JsonObject;
  validator?: OutputValidator;
  quickLength?: number;
  /** Set once validation has thrown or timed out, so that it does not slow every later call. */
  isUnusable?: boolean;
}

/** Finds tool results in a run's responses, tasks included, and validates them. */
export class ToolResults {
  private readonly outputs = new RecentMap<string, Output>(REMEMBERED_TOOLS);
  private readonly callsByTask = new RecentMap<string | undefined, ToolCall>(REMEMBERED_TASKS);

  constructor(private readonly run: { timeLimited: TimeLimited; version: string | undefined }) {}

  noteTool(name: string, definition: JsonObject): void {
    const schema = objectAt(definition, 'outputSchema');
    if (schema) this.outputs.set(name, { schema });
    else this.outputs.delete(name);
  }

  /** `path` leads from the response to the tool's result. `length` is that of the response's frame. */
  find(
    { method, params }: OpenRequest,
    response: JsonObject,
    length: number,
  ): (SeenToolResult & { path: JsonPath }) | undefined {
    const isOfTask = method === 'tasks/get' || method === 'tasks/result';
    if (method !== 'tools/call' && !isOfTask) return undefined;
    const { tool, args } = isOfTask
      ? (this.callsByTask.get(stringAt(params, 'taskId')) ?? {})
      : { tool: stringAt(params, 'name'), args: at(params, 'arguments') ?? null };
    const path = method === 'tasks/get' ? ['result', 'result'] : ['result'];
    const result = at(response, ...path);
    if (tool === undefined || !isObject(result)) return undefined;
    const modern = isModern(this.run.version);
    if (modern && result.resultType === 'input_required') return undefined;
    const task = announcesTask(params, result, modern) && createdTask(result);
    if (!task)
      return { tool, args, path, result, length, isOfTask, ...this.validate(tool, result, length) };
    const isSmall = stringifyJson(args ?? null).length <= MAX_KEPT_ARGUMENTS_LENGTH;
    this.callsByTask.set(task.id, { tool, args: isSmall ? args : undefined });
    return undefined;
  }

  private validate(tool: string, result: JsonObject, length: number): OutputVerdict {
    const output = this.outputs.get(tool);
    const { structuredContent: value } = result;
    const isError = result.isError === true;
    const notValidated = (faults: OutputVerdict['faults']): OutputVerdict => ({
      faults: output && !isError ? faults : undefined,
      refusals: [],
    });
    if (!output || value === undefined) return notValidated('missing');
    if (output.isUnusable) return notValidated('unchecked');
    const modern = isModern(this.run.version);
    const check = (): OutputVerdict => {
      const validator = (output.validator ??= new OutputValidator(output.schema));
      return isError ? validator.validateError(value, modern) : validator.validate(value, modern);
    };
    try {
      output.quickLength ??= quickLengthFor(output.schema);
      return length <= output.quickLength ? check() : this.run.timeLimited(check);
    } catch {
      output.isUnusable = true;
      return notValidated('unchecked');
    }
  }
}
