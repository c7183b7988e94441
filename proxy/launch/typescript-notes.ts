import { basename, dirname, join, relative } from 'node:path';
import type { TsConfigResult } from 'get-tsconfig';
import { msg } from '@/lib/i18n/text';
import type { LaunchNote } from '@/lib/problems/launch-note';
import { entryFileOf } from './entry-file';
import {
  buildAdvice,
  declares,
  packageAround,
  tsconfigFor,
  type NodePackage,
} from './node-project';
import { usesTsx, type PlannedLaunch } from './typescript';

/** Packages that read decorator metadata. Without one, emitDecoratorMetadata has no effect. */
const METADATA_READERS = ['reflect-metadata', '@nestjs/core', '@abraham/reflection', 'typeorm'];

/** Warnings about running a TypeScript file with tsx. */
export function typescriptNotes(launch: PlannedLaunch): LaunchNote[] {
  const file = usesTsx(launch) ? entryFileOf(launch, /\.[mc]?ts$/i) : undefined;
  const tsconfig = file === undefined ? undefined : tsconfigFor(file);
  if (file === undefined || !tsconfig) return [];
  const { emitDecoratorMetadata, paths, baseUrl } = tsconfig.config.compilerOptions ?? {};
  const own = packageAround(file);
  const notes: LaunchNote[] = [];
  if (emitDecoratorMetadata && own && METADATA_READERS.some((name) => declares(own, name)))
    notes.push({
      rule: 'no-decorator-metadata',
      detail: msg`${tsconfig.path} sets emitDecoratorMetadata, but tsx runs ${basename(file)} and emits no such metadata. Whatever is injected by its type is undefined.`,
      fix: buildAndStart(file, tsconfig, own),
    });
  if (launch.addedEnv && (paths ?? baseUrl))
    notes.push({
      rule: 'needs-launcher',
      detail: msg`mcp-inspect gave tsx the import aliases of ${tsconfig.path}. By itself, tsx reads the tsconfig.json of the working folder.`,
      fix: msg`In a host, set TSX_TSCONFIG_PATH=${tsconfig.path}`,
    });
  return notes;
}

/** Without "rootDir", only the name of the compiled file and "outDir" are known. */
function buildAndStart(file: string, { path, config }: TsConfigResult, own: NodePackage): string {
  const { outDir, rootDir } = config.compilerOptions ?? {};
  const name = (source: string): string => source.replace(/ts$/i, 'js');
  const start = (compiled: string): string =>
    msg`${buildAdvice(own)}. Then start the compiled file, ${compiled}.`;
  if (outDir === undefined) return start(name(relative(own.folder, file)));
  const output = join(dirname(path), outDir);
  return rootDir === undefined
    ? msg`${buildAdvice(own)}. Then start the compiled file, ${name(basename(file))} under ${output}.`
    : start(join(output, name(relative(join(dirname(path), rootDir), file))));
}
