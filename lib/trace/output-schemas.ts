import { arrayAt, at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { createdTask } from '@/lib/protocol/tasks';
import { createValidator } from '@/lib/schema/validate';

/** Runs work that a server's schema can make endless. Throws if it takes too long. */
export type TimeLimited = <T>(work: () => T) => T;

/** The `outputSchema` of each tool that a run has listed, to judge the tool's results by. */
export class OutputSchemas {
  private readonly byTool = new Map<string, JsonObject>();

  constructor(private readonly timeLimited: TimeLimited) {}

  noteList(result: Json | undefined): void {
    for (const tool of arrayAt(result, 'tools') ?? []) {
      const [name = '', schema] = [stringAt(tool, 'name'), objectAt(tool, 'outputSchema')];
      if (schema) this.byTool.set(name, schema);
      else this.byTool.delete(name);
    }
  }

  isBrokenBy(tool: string, result: Json | undefined): boolean {
    const schema = this.byTool.get(tool);
    // A task's handle is not yet the tool's result.
    if (!schema || createdTask(result)) return false;
    const structured = at(result, 'structuredContent');
    try {
      return (
        structured === undefined ||
        this.timeLimited(() => createValidator(schema)(structured).length > 0)
      );
    } catch {
      // A schema that cannot be used judges nothing, and must not slow every later call.
      this.byTool.delete(tool);
      return false;
    }
  }
}
