import { msg } from '@/lib/i18n/text';
import type { Json, JsonObject } from '@/lib/json/value';
import type { ApiKind, Part, ToolNamespace } from '@/lib/model/api';

/** A server, under the name that it has in the host's config. */
export interface ConfiguredServer {
  name: string;
  instructions: string | undefined;
}

/** A call that the server has answered, with either a result or a JSON-RPC error. */
export interface AnsweredCall {
  server: string;
  tool: string;
  arguments: JsonObject;
  result?: Json;
  error?: Json;
  durationMs?: number;
}

/**
 * What one version of a host does between a server and its model. tests/field/host-profiles.field.ts
 * compares each profile with the real host, so a behaviour needs a case there.
 */
export interface HostProfile {
  /** What `--as` takes. */
  id: string;
  name: string;
  version: string;
  /** A sentence on what the profile does not imitate. */
  leavesOut: string;
  /** Set if only this API can carry the host's tools. */
  onlyApi?: ApiKind;
  /** Whether the model gets the tools that are meant only for an app's view. */
  offersAppTools: boolean;
  nameFor(server: string, tool: string): string;
  /** The name for each of several tools that `nameFor` names alike. Without it, the last one wins. */
  distinctNameFor?(server: string, tool: string): string;
  /** Without it, the tools keep the server's order. */
  compareNames?: (a: string, b: string) => number;
  namespaceFor?(server: ConfiguredServer): ToolNamespace;
  /** Without it, a description is passed as it is. */
  descriptionFor?(server: string, tool: string, description: string): string;
  schemaFor(schema: JsonObject): JsonObject;
  /** The arguments that `schemaFor` adds to every tool. The host sends them on to the server. */
  addedArguments?: readonly string[];
  /** The text for the system prompt, given the servers that have instructions. */
  instructionsFor?(servers: readonly { name: string; instructions: string }[]): string;
  /** Whether the host fails a call although the server gave this result. */
  refuses?(result: Json | undefined): boolean;
  /** What the model is given for a call. */
  resultFor(call: AnsweredCall): Part[];
}

export function describeImitation({
  name,
  version,
  leavesOut,
}: Pick<HostProfile, 'name' | 'version' | 'leavesOut'>): string {
  const host = `${name} ${version}`;
  return `${msg`The model gets tools and results as ${host} gives them.`} ${leavesOut}`;
}
