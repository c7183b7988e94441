import type { Json, JsonObject } from '@/lib/json/value';
import { mirrorsParams } from '@/lib/protocol/versions';
import type { ServerSpec } from '@/lib/target/spec';

/** A credential is never copied: the copy reads it from a variable in its environment. */
export type Value = string | LeftOut;

interface LeftOut {
  variable: string;
  /** What the variable stands for, in case the user chooses to keep it. */
  text?: string;
}

export interface StdioConfig {
  transport: 'stdio';
  command: string;
  args: Value[];
  cwd: string;
  env: [name: string, value: Value][];
}

export interface HttpConfig {
  transport: 'http' | 'sse';
  url: Value;
  headers: [name: string, value: Value][];
  caFile?: string;
  insecure?: boolean;
}

/** The transport settings that another client needs to connect to the same server. */
export type TransportConfig = StdioConfig | HttpConfig;

/** One request, with everything needed to repeat it from another client. */
export interface Snippet {
  /** The server as the user named it. */
  spec: ServerSpec;
  config: TransportConfig;
  version: string;
  method: string;
  /** Excludes the fields that a client adds to every request. */
  params: JsonObject;
  /** The input schema of the called tool, if the server lists that tool. */
  inputSchema: Json | undefined;
  /** The HTTP headers that mirror the call's arguments. */
  paramHeaders: Record<string, string>;
}

export const SNIPPET_CLIENT_INFO = { name: 'my-client', version: '1.0.0' };

/** The comment that names the variables to set, if there are any. */
export function variablesNote(config: TransportConfig, commentMark: string): string[] {
  const values =
    config.transport === 'stdio'
      ? [...config.args, ...config.env.map(([, value]) => value)]
      : [config.url, ...config.headers.map(([, value]) => value)];
  const names = values.flatMap((value) => (typeof value === 'string' ? [] : value.variable));
  if (names.length === 0) return [];
  return [`${commentMark} Credentials are left out. Set in the environment: ${names.join(', ')}`];
}

/** The comment that names the variable by which a runtime trusts the server, if it needs one. */
export function certificateNote(
  config: TransportConfig,
  commentMark: string,
  variable: string,
): string[] {
  return config.transport !== 'stdio' && (config.caFile ?? config.insecure)
    ? [`${commentMark} Set ${variable} to the file of the server's certificate authority.`]
    : [];
}

/** An SDK's client learns from the list of tools which arguments to mirror into headers. */
export function needsToolList({ config: { transport }, version, method }: Snippet): boolean {
  return method === 'tools/call' && mirrorsParams({ transport, protocolVersion: version });
}
