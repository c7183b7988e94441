import type { Rule } from '@/lib/problems/rule';
import { skillCapability } from './skill-capability';
import { skillRule } from './skill-rule';

export const SKILL_RULES: Rule[] = [
  skillCapability,
  skillRule(
    'skill-uri',
    'resource-mapping',
    "A skill's URI is not valid",
    'Give each skill its own URI, which ends in its name and /SKILL.md.',
  ),
  skillRule(
    'skill-name',
    'skill-format',
    "A skill's name is not valid",
    'Use up to 64 of a-z, 0-9 and single hyphens between them.',
  ),
  skillRule(
    'skill-front-matter',
    'skill-format',
    "A field of a skill's front matter is not valid",
    'Write a description of up to 1,024 characters, and put each value of metadata in quotes.',
  ),
  skillRule(
    'skill-manifest',
    'resources',
    "A skill's list of files is not valid",
    "List SKILL.md and each other file of the skill's folder once, with its digest and size.",
  ),
  skillRule(
    'skill-digest',
    'integrity-and-verification',
    "A skill's file does not match its digest or size",
    'Hash, count and serve the same bytes. A host must not use a file that does not match.',
  ),
  skillRule(
    'skill-front-matter-differs',
    'frontmatter-verification',
    "A skill's entry does not have the front matter of its SKILL.md",
    'Build the entry from the SKILL.md that is served. A host must not load a skill whose two copies differ.',
  ),
  skillRule(
    'skill-unreadable-file',
    'reading-skill-content',
    "A skill's file cannot be read",
    'Answer resources/read for each file that the entry lists.',
  ),
  skillRule(
    'skill-unlisted-file',
    'resources',
    "A skill's entry leaves out a file",
    "List every file in the skill's folder. A host must not read any other.",
  ),
  skillRule(
    'skill-get',
    'getting-a-skill',
    'The server answers skills/get wrongly',
    'Give the entry for each skill, and the error -32602 for any other URI.',
  ),
  skillRule(
    'skill-directory',
    'reading-directories',
    'The server answers resources/directory/read wrongly',
    "List the children of each of a skill's folders, and give the error -32602 for any other URI.",
  ),
  skillRule(
    'skill-get-differs',
    'skill-entries',
    'skills/get and skills/list give different entries',
    'Build both entries with the same code.',
  ),
  skillRule(
    'skill-ambiguous-yaml',
    'frontmatter-verification',
    "YAML parsers disagree about a value in a skill's front matter",
    'Put the value in quotes.',
  ),
  skillRule(
    'skill-too-large',
    'limits',
    'A skill is larger than hosts must accept',
    'Keep a skill to 512 files and 16 MiB.',
  ),
  skillRule(
    'skill-unchecked',
    'frontmatter-verification',
    "A skill's front matter is too long to compare",
    'Move long text into the body of SKILL.md.',
  ),
  skillRule(
    'skill-dynamic',
    'resources',
    'A skill has no digests',
    'If the files do not change, list each with its digest and size.',
  ),
];
