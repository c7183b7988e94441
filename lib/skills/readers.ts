import type { parse } from 'yaml';

export type YamlParser = typeof parse;

/** What judging a file needs of its platform. A trace is indexed synchronously, so neither may wait. */
export interface SkillReaders {
  /** Returns lowercase hex digits. */
  sha256: (data: Uint8Array | string) => string;
  loadYamlParser: () => YamlParser;
}
