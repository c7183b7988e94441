import { msg } from '@/lib/i18n/text';
import type { LaunchNote } from '@/lib/problems/launch-note';

type Wording = (...values: string[]) => Omit<LaunchNote, 'rule'>;

/**
 * The notes that our Python launcher prints, word for word. The catalogue is collected only from
 * TypeScript, and `localize` can translate only what it holds. A test translates the real notes.
 */
export const PYTHON_NOTES = {
  relativeImport: (file, module, setting) => ({
    detail: msg`${file} has a relative import, so mcp-inspect loaded it as the module ${module}. Run as a script, it fails.`,
    fix: msg`In a host, run python -m ${module} with ${setting}`,
  }),
  importPath: (file, module, folder, setting) => ({
    detail: msg`${file} imports ${module}, so mcp-inspect added ${folder} to the import path. Run as a script, it fails.`,
    fix: msg`In a host, set ${setting}`,
  }),
  shadowedSdk: (file, name, folder) => ({
    detail: msg`The name "${name}" in ${folder} is also the name of the SDK, so mcp-inspect put the SDK first on the import path. Run as a script, ${file} cannot import the SDK.`,
    fix: msg`Give your own "${name}" another name, such as "my_${name}".`,
  }),
  noMainBlock: (file, server, statement) => ({
    detail: msg`${file} has no main block, so mcp-inspect imported it and served ${server}. Run as a script, it exits without serving.`,
    fix: msg`End the file with: if __name__ == "__main__": ${statement}`,
  }),
} satisfies Record<string, Wording>;
