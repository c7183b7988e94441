#!/usr/bin/env node
if (Object.hasOwn(process, 'getBuiltinModule')) {
  // Node 22 and later can cache the code compiled from here on, which speeds up later starts.
  (
    process.getBuiltinModule('node:module') as { enableCompileCache?: () => void }
  ).enableCompileCache?.();

  void import('./main').then(({ main }) => main(process.argv.slice(2)));
} else {
  process.stderr.write(
    `error: mcp-inspect cannot run on Node ${process.versions.node}. Install Node 20.19, or 22.3 or later.\n`,
  );
  process.exitCode = 1;
}
