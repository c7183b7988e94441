import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { writeCompiledCatalogues } from './i18n/write-compiled';

// An npm script cannot set a variable in a way that every shell understands.
const { status } = spawnSync(
  process.execPath,
  [createRequire(import.meta.url).resolve('next/dist/bin/next'), 'build'],
  { stdio: 'inherit', env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' } },
);
if (status === 0) writeCompiledCatalogues();
process.exitCode = status ?? 1;
