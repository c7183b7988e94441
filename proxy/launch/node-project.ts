import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getTsconfig, type TsConfigResult } from 'get-tsconfig';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { ancestors, nearestWith } from '@/proxy/io/paths';
import { textOf } from '@/proxy/io/read-if-present';

const MANAGER_BY_FILE = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
};

export interface NodePackage {
  folder: string;
  /** The parsed package.json, or an empty object if it cannot be read. */
  manifest: JsonObject;
}

export function packageIn(folder: string): NodePackage {
  return { folder, manifest: objectAt(tryParseJson(textOf(join(folder, 'package.json')))) ?? {} };
}

/** The package that a path belongs to. Prefers a package.json that has more than a "type". */
export function packageAround(path: string): NodePackage | undefined {
  const above = ancestors(dirname(path))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map(packageIn);
  return above.find(({ manifest }) => Object.keys(manifest).join() !== 'type') ?? above[0];
}

/** The package that Node finds under this name, for a file in this folder. */
export function installedPackage(name: string, from: string): NodePackage | undefined {
  const home = nearestWith(from, join('node_modules', name, 'package.json'));
  return home === undefined ? undefined : packageIn(join(home, 'node_modules', name));
}

export function declares({ manifest }: NodePackage, name: string): boolean {
  return ['dependencies', 'devDependencies', 'peerDependencies'].some(
    (key) => stringAt(manifest, key, name) !== undefined,
  );
}

export function packageManagerOf(folder: string): string {
  const found = Object.entries(MANAGER_BY_FILE).find(([file]) => nearestWith(folder, file));
  return found?.[1] ?? 'npm';
}

/** How to build a package, as a sentence without its full stop. */
export function buildAdvice({ folder, manifest }: NodePackage): string {
  return stringAt(manifest, 'scripts', 'build') === undefined
    ? msg`Compile the package in ${folder}`
    : msg`In ${folder}, run: ${packageManagerOf(folder)} run build`;
}

/** The nearest tsconfig, with "extends" resolved. Undefined if missing or broken (tsx reports that). */
export function tsconfigFor(file: string): TsConfigResult | undefined {
  try {
    return getTsconfig(dirname(file)) ?? undefined;
  } catch {
    return undefined;
  }
}
