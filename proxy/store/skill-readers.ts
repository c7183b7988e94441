import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import type { SkillReaders, YamlParser } from '@/lib/skills/readers';
import { packageFile } from '@/proxy/package-info';

export const SKILL_READERS: SkillReaders = {
  sha256: (data) => createHash('sha256').update(data).digest('hex'),
  // The parser is large and most servers have no skills, but `import()` would have to be awaited.
  loadYamlParser: () =>
    (createRequire(import.meta.url)(packageFile('dist/yaml-parser.js')) as { parse: YamlParser })
      .parse,
};
