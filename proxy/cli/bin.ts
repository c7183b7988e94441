#!/usr/bin/env node
// Node 22 and later can keep what they compile from here on, which shortens each later start.
(
  process.getBuiltinModule('node:module') as { enableCompileCache?: () => void }
).enableCompileCache?.();

void import('./main').then(({ main }) => main(process.argv.slice(2)));
