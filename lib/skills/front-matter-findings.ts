import { messageOf } from '@/lib/errors';
import { english, msg } from '@/lib/i18n/text';
import {
  at,
  isObject,
  jsonEqual,
  withPlainNumbers,
  type Json,
  type JsonObject,
  type JsonPath,
} from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import { finding, type SkillFinding } from './finding';
import type { YamlParser } from './readers';
import { splitFrontMatter } from './split-front-matter';

const MAX_YAML_LENGTH = 65_536;
const MAX_DIFFERENCES = 20;
const SHOWN_LENGTH = 80;

interface Difference {
  path: JsonPath;
  listed: Json | undefined;
  written: Json | undefined;
}

/** Compares the front matter in a SKILL.md with that of the skill's entry, as a host must. */
export function frontMatterFindings(
  text: string,
  listed: JsonObject,
  parse: YamlParser,
): SkillFinding[] {
  const yaml = splitFrontMatter(text)?.yaml;
  if (yaml === undefined) {
    const fix = msg`Serve the whole file. Its first line must be "---", and another "---" line must end the YAML.`;
    return [finding('frontmatter-absent', msg`SKILL.md does not begin with front matter.`, fix)];
  }
  if (yaml.length > MAX_YAML_LENGTH) {
    const message = msg`The front matter is over the limit of ${formatInteger(MAX_YAML_LENGTH)} characters, and was not compared.`;
    return [finding('unchecked', message, msg`Move long text into the body of SKILL.md.`)];
  }
  let written: Json;
  try {
    written = readYaml(parse, yaml, 'core');
  } catch (error) {
    const reason = excerpt(messageOf(error).split('\n', 1)[0] ?? '', 200).replace(/:$/, '');
    const fix = msg`Correct the YAML. A value that contains ": " needs quotes.`;
    return [
      finding(
        'frontmatter-unparsable',
        msg`The front matter of SKILL.md is not valid YAML: ${reason}.`,
        fix,
      ),
    ];
  }
  const found = differences(withPlainNumbers(listed), written, []).slice(0, MAX_DIFFERENCES);
  const others = found.length > 0 ? otherReadings(parse, yaml) : [];
  return found.map((difference) => describe(difference, others));
}

/** The line break stands for the opening `---`, so that an error has the file's line number. */
function readYaml(parse: YamlParser, yaml: string, schema: string): Json {
  const value: unknown = parse(`\n${yaml}`, { schema, logLevel: 'error' }) ?? {};
  // JSON would turn `.inf` into null, which an entry could then match.
  const finite = (_: string, part: unknown): unknown =>
    typeof part === 'number' && !Number.isFinite(part) ? String(part) : part;
  return JSON.parse(JSON.stringify(value, finite)) as Json;
}

/** PyYAML and js-yaml 4 read `2026-01-15` as a date, PyYAML `yes` as true, and StrictYAML all as text. */
function otherReadings(parse: YamlParser, yaml: string): Json[] {
  return ['yaml-1.1', 'failsafe'].flatMap((schema) => {
    try {
      return [readYaml(parse, yaml, schema)];
    } catch {
      return [];
    }
  });
}

function differences(
  listed: Json | undefined,
  written: Json | undefined,
  path: JsonPath,
): Difference[] {
  if (jsonEqual(listed, written)) return [];
  const areAlike =
    (isObject(listed) && isObject(written)) ||
    (Array.isArray(listed) && Array.isArray(written) && listed.length === written.length);
  if (!areAlike) return [{ path, listed, written }];
  return [...new Set([...Object.keys(listed), ...Object.keys(written)])].flatMap((key) =>
    differences(at(listed, key), at(written, key), [...path, key]),
  );
}

function describe({ path, listed, written }: Difference, otherReadings: Json[]): SkillFinding {
  const field = excerpt(path.join('.'), SHOWN_LENGTH) || english`the front matter`;
  const [inEntry, inFile] = [show(listed), show(written)];
  const isAmbiguous =
    listed !== undefined &&
    written !== undefined &&
    otherReadings.some((reading) => isSameValue(listed, at(reading, ...path), written));
  return isAmbiguous
    ? finding(
        'frontmatter-ambiguous',
        msg`For ${field}, the entry has ${inEntry}, and SKILL.md has ${inFile} in YAML 1.2. The TypeScript SDK's client reads it so, and refuses the skill.`,
        msg`Put the value in quotes in SKILL.md, so that every parser reads the same text.`,
      )
    : finding(
        'frontmatter-mismatch',
        msg`For ${field}, the entry has ${inEntry}, and SKILL.md has ${inFile}.`,
        msg`Build the entry from the SKILL.md that is served, with every field and no others.`,
      );
}

/** Each library spells a time in its own way. `written` tells a time from a text that only looks like one. */
function isSameValue(listed: Json, other: Json | undefined, written: Json): boolean {
  if (jsonEqual(listed, other)) return true;
  if (typeof listed !== 'string' || typeof other !== 'string' || other === written) return false;
  const zoned =
    /:\d\d(?:\.\d+)?$/.test(listed) && !/[+-]\d\d:\d\d$/.test(listed) ? `${listed}Z` : listed;
  return /^\d{4}-.*Z$/.test(other) && Date.parse(zoned) === Date.parse(other);
}

function show(value: Json | undefined): string {
  return value === undefined ? msg`nothing` : excerpt(JSON.stringify(value), SHOWN_LENGTH);
}
