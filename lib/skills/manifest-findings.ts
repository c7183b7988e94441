import { msg } from '@/lib/i18n/text';
import { arrayAt, at } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import { formatCount, formatInteger } from '@/lib/text/units';
import { finding, type FindingCode, type SkillFinding } from './finding';
import { MAX_SKILL_BYTES, MAX_SKILL_FILES, totalSize, type Skill } from './skill';
import { MAIN_FILE } from './uri';

export const DIGEST = /^sha256:[\da-f]{64}$/;

const PLACE = { path: ['resources'] };
const GIVE_DIGEST = msg`Set digest to "sha256:" and the 64 lowercase hex digits of the SHA-256 of the file's bytes.`;
const GIVE_SIZE = msg`Set size to the file's length in bytes, as an integer.`;

/** What is wrong with an entry's list of files. */
export function manifestFindings(skill: Skill): SkillFinding[] {
  if (skill.isDynamic) {
    const message = msg`The entry says "dynamic", so no file can be verified, and a host may decline the skill.`;
    return [
      finding(
        'dynamic-resources',
        message,
        msg`If the files do not change, list each with its digest and size.`,
        PLACE,
      ),
    ];
  }
  if (!arrayAt(skill.entry, 'resources')) {
    const fix = msg`Set resources to an array of { uri, digest, size }, or to "dynamic" if the files are generated.`;
    return [finding('missing-manifest', msg`The entry has no "resources" array.`, fix, PLACE)];
  }
  const findings = [...fileFindings(skill), ...limitFindings(skill)];
  if (skill.folder !== undefined && !skill.manifest.some(({ path }) => path === MAIN_FILE))
    findings.unshift(
      finding(
        'manifest-missing-self',
        msg`The files do not include SKILL.md.`,
        msg`List SKILL.md too, under the skill's own URI.`,
        PLACE,
      ),
    );
  return findings;
}

function fileFindings({ entry, folder, manifest }: Skill): SkillFinding[] {
  const findings: SkillFinding[] = [];
  const seen = new Set<string>();
  for (const [index, { uri, path, digest, size }] of manifest.entries()) {
    const add = (code: FindingCode, key: string, fault: string, fix: string): void => {
      const place = { path: ['resources', index, key], file: uri };
      findings.push(finding(code, `${quoted(path ?? uri)} ${fault}.`, fix, place));
    };
    const has = (key: string): boolean => at(entry, 'resources', index, key) !== undefined;
    if (path === undefined && folder !== undefined)
      add(
        'resource-outside-skill-root',
        'uri',
        msg`is no file in the skill's folder`,
        msg`Start the URI with ${quoted(`${folder}/`)}, and use "/" between folders, with no query or fragment.`,
      );
    if (seen.has(path ?? uri))
      add('duplicate-resource', 'uri', msg`is listed twice`, msg`List each file once.`);
    seen.add(path ?? uri);
    if (!has('digest')) add('missing-digest', 'digest', msg`has no digest`, GIVE_DIGEST);
    else if (!DIGEST.test(digest ?? ''))
      add('malformed-digest', 'digest', msg`has a malformed digest`, GIVE_DIGEST);
    if (!has('size')) add('missing-size', 'size', msg`has no size`, GIVE_SIZE);
    else if (size === undefined || !Number.isSafeInteger(size) || size < 0)
      add('malformed-size', 'size', msg`has a malformed size`, GIVE_SIZE);
  }
  return findings;
}

function limitFindings(skill: Skill): SkillFinding[] {
  const [files, bytes] = [skill.manifest.length, totalSize(skill)];
  const amounts = [
    ['resource-limit-exceeded', files, MAX_SKILL_FILES, formatCount(files, 'file')],
    ['size-limit-exceeded', bytes, MAX_SKILL_BYTES, formatCount(bytes, 'byte')],
  ] as const;
  return amounts
    .filter(([, amount, most]) => amount > most)
    .map(([code, , most, counted]) =>
      finding(
        code,
        msg`The skill has ${counted}, and a host need accept only ${formatInteger(most)}.`,
        msg`Split the skill, or serve its large files as ordinary resources outside its folder.`,
        PLACE,
      ),
    );
}
