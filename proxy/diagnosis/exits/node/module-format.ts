import { msg } from '@/lib/i18n/text';
import type { ExitHint } from '../hint';

const AS_MODULE = msg`Add "type": "module" to its package.json`;

/** Module format errors that need no evidence beyond the error message. */
export const MODULE_FORMAT_HINTS: ExitHint[] = [
  {
    pattern: /Top-level await is currently not supported/,
    explain: () =>
      msg`The file uses top-level await but runs as CommonJS. ${AS_MODULE}, or rename it to .mts.`,
  },
  {
    pattern: /Cannot use import statement outside a module/,
    explain: () => msg`The file uses import but runs as CommonJS. ${AS_MODULE}.`,
  },
  {
    pattern: /(require|exports|module) is not defined in ES module scope/,
    explain: ([name = '']) =>
      msg`The file uses ${name} but runs as an ES module. Use import and export, or rename it to .cjs.`,
  },
  {
    pattern: /(__dirname|__filename) is not defined in ES module scope/,
    explain: ([name = '']) =>
      msg`An ES module has no ${name}. Write import.meta.${name.slice(2)} in its place.`,
  },
  {
    pattern: /ERR_REQUIRE_(?:ESM|ASYNC_MODULE)/,
    explain: () =>
      msg`A CommonJS file requires an ES module that this Node cannot load that way. ${AS_MODULE}, and use import.`,
  },
  {
    pattern: /Directory import '(.+?)' is not supported/,
    explain: ([folder = '']) =>
      msg`An ES module cannot import the folder ${folder}. Name the file in it, such as /index.js.`,
  },
  {
    pattern: /No such built-in module: (\S+)/,
    explain: ([name = '']) =>
      msg`This Node has no ${name}. Check the name, or start the server with a newer Node.`,
  },
  {
    pattern: /Unknown file extension "\.[mc]?ts"|ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX/,
    explain: () =>
      msg`This Node cannot run that TypeScript. Give mcp-inspect just the file, without "node".`,
  },
];
