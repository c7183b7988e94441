import { english } from '@/lib/i18n/text';
import type { Launch } from '@/proxy/process/spawn-server';
import type { ExitHint } from './hint';
import { importAlias } from './node/import-alias';
import { missingExport } from './node/missing-export';
import { missingFile } from './node/missing-file';
import { missingPackage } from './node/missing-package';
import { MODULE_FORMAT_HINTS } from './node/module-format';
import { pathNotExported } from './node/path-not-exported';
import { withoutMetadata } from './node/without-metadata';
import { portRefused, portTaken } from './port';
import { undecodableFile, unencodablePrint } from './python/encoding';
import { missingModule } from './python/missing-module';
import { missingName } from './python/missing-name';
import { missingScript } from './python/missing-script';
import { missingSubmodule } from './python/missing-submodule';
import { missingVariable } from './python/missing-variable';
import { nameClash } from './python/name-clash';
import { NO_SERVER_HINTS } from './python/no-server';
import { relativeImport } from './python/relative-import';
import { SDK_VERSION_HINTS } from './python/sdk-version';
import { unresolvedDependencies } from './python/unresolved';
import { syntaxError } from './syntax-error';
import { unknownOption } from './unknown-option';

/** The first hint that explains the output is shown, so specific hints come before general ones. */
const EXIT_HINTS: ExitHint[] = [
  ...NO_SERVER_HINTS,
  unresolvedDependencies,
  missingScript,
  nameClash,
  ...SDK_VERSION_HINTS,
  relativeImport,
  missingSubmodule,
  missingModule,
  missingName,
  missingVariable,
  unencodablePrint,
  undecodableFile,
  missingFile,
  importAlias,
  missingPackage,
  pathNotExported,
  missingExport,
  ...MODULE_FORMAT_HINTS,
  unknownOption,
  portTaken,
  portRefused,
  syntaxError,
  withoutMetadata,
];

export async function hintFor(launch: Launch, lines: string[]): Promise<string | undefined> {
  // An error that the server logged and survived is not why it exited.
  const start = lines.findLastIndex((line) =>
    line.includes(english`Traceback (most recent call last)`),
  );
  const failed = { launch, output: lines.slice(Math.max(start, 0)).join('\n') };
  for (const { pattern, explain } of EXIT_HINTS) {
    const match = pattern.exec(failed.output);
    const hint = match && (await explain(match.slice(1), failed));
    if (hint) return hint;
  }
  return undefined;
}
