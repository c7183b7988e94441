import { msg } from '@/lib/i18n/text';
import { at, isObject, stringAt, typeOf, type Json } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import { finding, type FindingCode, type SkillFinding } from './finding';
import { manifestFindings } from './manifest-findings';
import type { Skill } from './skill';

const NAME = /^[a-z\d]+(?:-[a-z\d]+)*$/;
const MAX_NAME_LENGTH = 64;
const MAX_LENGTHS = { description: 1024, compatibility: 500 };

/** What is wrong with an entry, as far as that shows without reading a file. */
export function entryFindings(skill: Skill): SkillFinding[] {
  const { description = null, compatibility, metadata } = skill.frontMatter ?? {};
  const isBlank = description === null || stringAt(description)?.trim() === '';
  return [
    ...uriFindings(skill),
    ...nameFindings(skill),
    ...(isBlank ? [NO_DESCRIPTION] : textFindings('description', description)),
    ...(compatibility === undefined ? [] : textFindings('compatibility', compatibility)),
    ...(metadata === undefined ? [] : metadataFindings(metadata)),
    ...manifestFindings(skill),
  ];
}

const NO_DESCRIPTION = finding(
  'missing-description',
  msg`The front matter has no description.`,
  msg`Add a description that says what the skill does and when to use it.`,
  { path: ['frontmatter', 'description'] },
);

function uriFindings({ uri, folder, name }: Skill): SkillFinding[] {
  const place = { path: ['uri'] };
  if (folder === undefined) {
    const message = msg`The URI is ${quoted(uri)}, which is not that of a SKILL.md in a folder.`;
    return [
      finding('malformed-uri', message, msg`Use a URI of the form skill://NAME/SKILL.md.`, place),
    ];
  }
  const last = folder.slice(folder.lastIndexOf('/') + 1);
  if (!name || name === last) return [];
  const message = msg`The name is ${quoted(name)}, but the folder in the URI is ${quoted(last)}.`;
  return [
    finding(
      'name-path-mismatch',
      message,
      msg`Give the skill and its folder the same name.`,
      place,
    ),
  ];
}

function nameFindings({ name, frontMatter }: Skill): SkillFinding[] {
  const place = { path: ['frontmatter', 'name'] };
  if (!name) {
    const [message, fix] = frontMatter
      ? [
          msg`The front matter has no name that is a string.`,
          msg`Set name to the folder's name. Put a number in quotes.`,
        ]
      : [
          msg`The entry has no "frontmatter" object.`,
          msg`Send the front matter of SKILL.md as a JSON object.`,
        ];
    return [finding('missing-name', message, fix, place)];
  }
  if (name.length <= MAX_NAME_LENGTH && NAME.test(name)) return [];
  const fix = msg`Rename the skill and its folder, with up to ${MAX_NAME_LENGTH} of a-z, 0-9 and single hyphens between them. The description may be in any language.`;
  return [finding('malformed-name', msg`The name is ${quoted(name)}.`, fix, place)];
}

function textFindings(key: keyof typeof MAX_LENGTHS, value: Json): SkillFinding[] {
  const most = MAX_LENGTHS[key];
  const length = typeof value === 'string' ? countCharacters(value) : 0;
  if (length > 0 && length <= most) return [];
  const code: FindingCode = `malformed-${key}`;
  const message =
    typeof value === 'string'
      ? msg`The ${key} has ${formatInteger(length)} characters.`
      : msg`The ${key} has the type ${typeOf(value)}.`;
  const fix = msg`Make ${key} a string of 1 to ${formatInteger(most)} characters.`;
  return [finding(code, message, fix, { path: ['frontmatter', key] })];
}

/** The limits count code points, so an emoji or a rare Chinese character counts once. */
function countCharacters(text: string): number {
  return text.replace(/[\u{10000}-\u{10FFFF}]/gu, '_').length;
}

function metadataFindings(metadata: Json): SkillFinding[] {
  const path = ['frontmatter', 'metadata'];
  if (!isObject(metadata)) {
    const fix = msg`Make metadata a mapping of keys to strings, or remove it.`;
    return [
      finding('malformed-metadata', msg`The metadata has the type ${typeOf(metadata)}.`, fix, {
        path,
      }),
    ];
  }
  return Object.keys(metadata)
    .filter((key) => typeof at(metadata, key) !== 'string')
    .map((key) =>
      finding(
        'malformed-metadata',
        msg`In metadata, ${quoted(key)} has the type ${typeOf(at(metadata, key) ?? null)}. Only strings are allowed there, and the TypeScript SDK's client refuses the skill.`,
        msg`Put the value in quotes in SKILL.md, as in version: "1.0".`,
        { path: [...path, key] },
      ),
    );
}
