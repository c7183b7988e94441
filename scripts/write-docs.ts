import { readFileSync, writeFileSync } from 'node:fs';
import { REFERENCE_PAGES, renewed } from './reference-pages';

for (const path of Object.keys(REFERENCE_PAGES))
  writeFileSync(path, await renewed(path, readFileSync(path, 'utf8')));
