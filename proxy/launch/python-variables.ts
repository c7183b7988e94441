import { dirname, join } from 'node:path';
import type { ServerSpec } from '@/lib/target/spec';
import { namesIn } from '@/proxy/io/read-if-present';
import type { Environment } from './environment';

const SERVES_THROUGH_SDK = /^[ \t]*(?:from|import) +(?:mcp\.server|fastmcp)\b|\bmcp\.run\(/m;
const ONLY_IN_MCP_1 = /^(?:from|import) +mcp\.server\.fastmcp\b/m;

/** What a Python file gets beyond a host's environment. Each is added only where it hides no fault. */
export function debuggingVariables(
  source: string,
  interpreter: string | undefined,
  { cleanEnv, stderrEncoding }: ServerSpec,
): Environment {
  // A server that writes its own messages has to flush and encode them itself.
  if (cleanEnv || !SERVES_THROUGH_SDK.test(source) || /\bstdin\b/.test(source)) return {};
  return {
    // On mcp 1, a stray print stays in the buffer until that is full, so this shows it at once. While
    // mcp 2 serves, it leads stdout to stderr, so this would hide the print that a host gets at exit.
    ...((ONLY_IN_MCP_1.test(source) || hasMcp1(interpreter)) && { PYTHONUNBUFFERED: '1' }),
    // This keeps a Chinese traceback legible on Windows.
    ...(stderrEncoding === undefined && { PYTHONIOENCODING: 'utf-8' }),
  };
}

/** Looks in the interpreter's usual package folders, since asking it would delay each start. */
function hasMcp1(interpreter: string | undefined): boolean {
  if (interpreter === undefined) return false;
  const folder = dirname(interpreter);
  const lib = join(folder, '..', 'lib');
  const libraries = [
    ...[folder, dirname(folder)].map((prefix) => join(prefix, 'Lib')),
    ...namesIn(lib)
      .filter((name) => name.startsWith('python'))
      .map((name) => join(lib, name)),
  ];
  return libraries.some((library) =>
    namesIn(join(library, 'site-packages')).some((name) => name.startsWith('mcp-1.')),
  );
}
