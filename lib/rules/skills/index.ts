import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { skillCapability } from './skill-capability';
import { skillRule } from './skill-rule';

export const SKILL_RULES: Rule[] = [
  skillCapability,
  skillRule(
    'skill-uri',
    'resource-mapping',
    msg`A skill's URI is not valid`,
    msg`Give each skill its own URI, which ends in its name and /SKILL.md.`,
  ),
  skillRule(
    'skill-name',
    'skill-format',
    msg`A skill's name is not valid`,
    msg`Use up to 64 of a-z, 0-9 and single hyphens between them.`,
  ),
  skillRule(
    'skill-front-matter',
    'skill-format',
    msg`A field of a skill's front matter is not valid`,
    msg`Write a description of up to 1,024 characters, and put each value of metadata in quotes.`,
  ),
  skillRule(
    'skill-manifest',
    'resources',
    msg`A skill's list of files is not valid`,
    msg`List SKILL.md and each other file of the skill's folder once, with its digest and size.`,
  ),
  skillRule(
    'skill-digest',
    'integrity-and-verification',
    msg`A skill's file does not match its digest or size`,
    msg`Hash, count and serve the same bytes. A host must not use a file that does not match.`,
  ),
  skillRule(
    'skill-front-matter-differs',
    'frontmatter-verification',
    msg`A skill's entry does not have the front matter of its SKILL.md`,
    msg`Build the entry from the SKILL.md that is served. A host must not load a skill whose two copies differ.`,
  ),
  skillRule(
    'skill-unreadable-file',
    'reading-skill-content',
    msg`A skill's file cannot be read`,
    msg`Answer resources/read for each file that the entry lists.`,
  ),
  skillRule(
    'skill-unlisted-file',
    'resources',
    msg`A skill's entry leaves out a file`,
    msg`List every file in the skill's folder. A host must not read any other.`,
  ),
  skillRule(
    'skill-get',
    'getting-a-skill',
    msg`The server answers skills/get wrongly`,
    msg`Give the entry for each skill, and the error -32602 for any other URI.`,
  ),
  skillRule(
    'skill-directory',
    'reading-directories',
    msg`The server answers resources/directory/read wrongly`,
    msg`List the children of each of a skill's folders, and give the error -32602 for any other URI.`,
  ),
  skillRule(
    'skill-get-differs',
    'skill-entries',
    msg`skills/get and skills/list give different entries`,
    msg`Build both entries with the same code.`,
  ),
  skillRule(
    'skill-ambiguous-yaml',
    'frontmatter-verification',
    msg`YAML parsers disagree about a value in a skill's front matter`,
    msg`Put the value in quotes.`,
  ),
  skillRule(
    'skill-too-large',
    'limits',
    msg`A skill is larger than hosts must accept`,
    msg`Keep a skill to 512 files and 16 MiB.`,
  ),
  skillRule(
    'skill-unchecked',
    'frontmatter-verification',
    msg`A skill's front matter is too long to compare`,
    msg`Move long text into the body of SKILL.md.`,
  ),
  skillRule(
    'skill-dynamic',
    'resources',
    msg`A skill has no digests`,
    msg`If the files do not change, list each with its digest and size.`,
  ),
];
