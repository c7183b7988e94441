import type { ExitHint } from '../hint';

/** Our launcher's own refusals, each of which ends with its fix. */
export const noServer: ExitHint = {
  pattern: /(?:has no MCP server named [^.]+|, which is no MCP server)\. (.+)/,
  explain: ([fix]) => fix,
};
