import type { ExitHint } from '../hint';

/** Errors from `server_objects.py`, each of which ends with its own fix. */
export const noServer: ExitHint = {
  pattern: /(?:has no MCP server named [^.]+|, which is not an MCP server)\. (.+)/,
  explain: ([fix]) => fix,
};
