import type {
  Expect,
  FrameLocator,
  Locator,
  Page,
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestType,
} from '@playwright/test';

export interface McpServer {
  /**
   * A server's file, a URL, a command line, or a host's config. Paths are relative to the
   * Playwright config.
   */
  target: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  /** Pass on only the few variables that a desktop host would. */
  cleanEnv?: boolean;
  headers?: Record<string, string>;
  /** Which server of the config to use, if it has several. */
  server?: string;
  /** The values of the config's `${input:ID}`, by id. */
  inputs?: Record<string, string>;
  transport?: 'stdio' | 'http' | 'sse';
  /** `auto`, `legacy`, `modern`, or a version such as `2025-06-18`. */
  protocol?: string;
  /** The time to wait for the handshake and for each response, in milliseconds. */
  timeout?: number;
  /** The ids of the rules that `problems()` leaves out. */
  silence?: string[];
}

/** What a server sent. It is not validated, so any key may be there. */
export type Result = Record<string, unknown>;

export interface Content extends Result {
  type: string;
  text?: string;
  data?: string;
  mimeType?: string;
}

export interface Tool extends Result {
  name: string;
  description?: string;
  inputSchema: Result;
  outputSchema?: Result;
}

export interface ToolResult extends Result {
  content: Content[];
  structuredContent?: Result;
  isError?: boolean;
}

export interface ResourceResult extends Result {
  contents: (Result & { uri: string; mimeType?: string; text?: string; blob?: string })[];
}

export interface PromptResult extends Result {
  messages: { role: string; content: Content }[];
}

export interface Problem {
  rule: string;
  severity: 'error' | 'warning' | 'hint';
  message: string;
  detail: string;
  fix: string;
  /** Such as `tool add`. */
  item?: string;
  /** A JSON Pointer into the message. */
  path?: string;
  count: number;
}

/** A result, or a function that makes one from the params of the server's request. */
export type Answer<T> = T | ((params: Result) => T | Promise<T>);

export interface ElicitationResult extends Result {
  action: 'accept' | 'decline' | 'cancel';
  content?: Result;
}

/** Each call resolves to the server's result. A JSON-RPC error rejects, with its `code` and `data`. */
export interface Mcp {
  /** All pages, merged. */
  listTools(): Promise<Result & { tools: Tool[] }>;
  callTool(name: string, args?: object): Promise<ToolResult>;
  readResource(uri: string): Promise<ResourceResult>;
  getPrompt(name: string, args?: Record<string, string>): Promise<PromptResult>;
  ping(): Promise<Result>;
  request(method: string, params?: object): Promise<Result>;
  /** The problems found in the server's lists and responses so far, worst first. Most hints are left out. */
  problems(): Promise<Problem[]>;
  /** Stops the server, so that `problems()` also includes any problems at its exit. */
  close(): Promise<void>;
  /** Until this is called, an elicitation is declined. */
  onElicitation(answer: Answer<ElicitationResult>): void;
  /** The model's text, or a whole result. Until this is called, sampling is rejected. */
  onSampling(answer: Answer<string | Result>): void;
}

export interface Inspector {
  /** The inspector's page, connected to the server. */
  page: Page;
  /** The Result region. */
  result: Locator;
  /** The view of an MCP App, in Result, once its tool has been run. */
  view: FrameLocator;
  /** The History grid. */
  history: Locator;
  /** Shows a tool's form, whose fields are labelled by their keys. */
  openTool(name: string): Promise<void>;
  /** Presses Run on the tool that is open, and resolves to its result. */
  run(): Promise<ToolResult>;
  /** Opens a tool, enters the arguments, and runs it. */
  runTool(name: string, args?: object): Promise<ToolResult>;
}

export interface McpOptions {
  mcpServer: string | McpServer | undefined;
}

export interface McpFixtures {
  mcp: Mcp;
  inspector: Inspector;
}

export declare const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & McpOptions & McpFixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

export declare const expect: Expect;

/**
 * Declares a test for each check in a file, by default `mcp-inspect.checks.json`. The file is
 * searched for in the spec's folder, and then in its parents.
 */
export declare function testChecks(file?: string | URL): void;

export interface EvalOptions {
  /** `PROVIDER/NAME`, or only the name with `baseUrl`. Each of several models must pass. */
  model: string | string[];
  baseUrl?: string;
  api?: 'chat-completions' | 'messages' | 'responses';
  toolStyle?: 'native' | 'prompt';
  /** Gives the model tools and results as this host does. */
  as?: 'cline' | 'codex' | 'gemini-cli' | 'opencode';
  /** Overrides each case's own number of runs. */
  runs?: number;
  /** By default `mcp-inspect.evals.json`. It is searched for like the file of `testChecks`. */
  file?: string | URL;
}

/** Declares a test for each case in an evals file. The model's key comes from the environment. */
export declare function testEvals(options: EvalOptions): void;
