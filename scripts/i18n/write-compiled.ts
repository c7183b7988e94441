import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { cataloguePath } from '@/lib/i18n/catalogue';
import { compile, readPo, translatedLanguages } from './catalogues';

/** The page fetches a catalogue from `out/`, and the commands read the same file. */
export function writeCompiledCatalogues(): void {
  for (const language of translatedLanguages()) {
    const path = `out/${cataloguePath(language)}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(compile(language, readPo(language))));
  }
}
