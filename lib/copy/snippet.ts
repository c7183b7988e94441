import type { Json, JsonObject } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';

/** A credential is never copied: the copy reads it from a variable in its environment. */
export type Value = string | { variable: string };

export interface ProcessReach {
  transport: 'stdio';
  command: string;
  args: Value[];
  cwd: string;
  env: [name: string, value: Value][];
}

export interface HttpReach {
  transport: 'http' | 'sse';
  url: Value;
  headers: [name: string, value: Value][];
  caFile?: string;
  insecure?: boolean;
}

/** How another client gets to the same server. */
export type Reach = ProcessReach | HttpReach;

/** One request, with all that is needed to make it elsewhere. */
export interface Snippet {
  /** The server as the user named it. */
  spec: ServerSpec;
  reach: Reach;
  version: string;
  method: string;
  /** Without what a client adds to each request by itself. */
  params: JsonObject;
  /** That of the tool, if it calls one that is listed. */
  inputSchema: Json | undefined;
  /** Those that mirror its arguments. */
  paramHeaders: Record<string, string>;
}

export const COPYING_CLIENT = { name: 'my-client', version: '1.0.0' };

/** The comment that names the variables to set, if there are any. */
export function variablesNote(reach: Reach, commentMark: string): string[] {
  const values =
    reach.transport === 'stdio'
      ? [...reach.args, ...reach.env.map(([, value]) => value)]
      : [reach.url, ...reach.headers.map(([, value]) => value)];
  const names = values.flatMap((value) => (typeof value === 'string' ? [] : value.variable));
  if (names.length === 0) return [];
  return [`${commentMark} Credentials are left out. Set in the environment: ${names.join(', ')}`];
}
