import { expect, test } from 'vitest';
import { expectTranslated } from '@/tests/support/chinese';
import { hintFor } from '.';

test.each([
  'mcp-server-time: error: unrecognized arguments: --lang zh',
  'Error: No such option: --lang',
  "Error: No such option '--lang'.",
  "error: unknown option '--lang=zh'",
  "TypeError [ERR_PARSE_ARGS_UNKNOWN_OPTION]: Unknown option '--lang'",
])('%s is explained only if the command was given that option', async (line) => {
  const hint = await hintFor({ args: ['--lang', 'zh'] }, [line]);
  expect(hint).toMatch(/option --lang\. .*put it before the command/);
  expectTranslated(hint);
  expect(await hintFor({ args: ['--language'] }, [line])).toBeUndefined();
});
