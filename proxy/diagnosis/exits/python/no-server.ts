import type { ExitHint } from '../hint';

/** Errors from `server_objects.py`, each of which ends with its own fix. */
export const noServer: ExitHint = {
  pattern: /(?:has no MCP server named [^.]+|, which is no MCP server)\. (.+)/,
  explain: ([fix]) => fix,
};
