import { msg } from '@/lib/i18n/text';
import { canonicalJson } from '@/lib/json/canonical';
import { jsonEqual, numberAt, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { INVALID_PARAMS, METHOD_NOT_FOUND, RESOURCE_NOT_FOUND } from '@/lib/protocol/error-codes';
import { isErrorResponse } from '@/lib/protocol/message';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { quoted } from '@/lib/text/plain';
import { finding, type SkillFinding } from './finding';
import { readSkill, type Skill } from './skill';
import { uriKey } from './uri';

/** Asked for in order to see how the server refuses. */
export const UNKNOWN_SKILL = 'skill://mcp-inspect-no-such-skill/SKILL.md';

const HANDLE = msg`Answer skills/get with { "skill": ENTRY } for the URI of each skill's SKILL.md.`;

/** What is wrong with a response to `skills/get`. `listed` is the skill as `skills/list` gave it. */
export function getFindings(
  uri: string,
  response: JsonObject,
  listed: Skill | undefined,
): SkillFinding[] {
  if (isErrorResponse(response)) return refusalFindings(uri, response, listed !== undefined);
  const entry = objectAt(response.result, 'skill');
  if (!entry) {
    const fix = msg`${HANDLE} For any other URI, answer with the error ${INVALID_PARAMS}.`;
    return [finding('get-failed', msg`The result for ${quoted(uri)} has no "skill" object.`, fix)];
  }
  const skill = readSkill(entry);
  if (uriKey(skill.uri) !== uriKey(uri))
    return [
      finding(
        'get-failed',
        msg`Asked for ${quoted(uri)}, the server gave ${quoted(skill.uri)}.`,
        HANDLE,
      ),
    ];
  if (!listed) return [];
  const differing = [
    ...(jsonEqual(skill.frontMatter, listed.frontMatter) ? [] : [msg`front matter`]),
    ...(manifestText(skill) === manifestText(listed) ? [] : [msg`files`]),
  ];
  if (differing.length === 0) return [];
  const message = msg`For ${quoted(uri)}, skills/get and skills/list give different ${joinedByAnd(differing)}.`;
  const fix = msg`Build both entries with the same code. If the skill has changed meanwhile, list the skills again.`;
  return [finding('get-differs', message, fix)];
}

function refusalFindings(uri: string, { error }: JsonObject, isListed: boolean): SkillFinding[] {
  const code = numberAt(error, 'code');
  if (code === METHOD_NOT_FOUND)
    return [
      finding(
        'get-failed',
        msg`The server declares skills, but answered skills/get with "Method not found".`,
        HANDLE,
      ),
    ];
  if (isListed) {
    const said = quoted(stringAt(error, 'message') ?? '');
    return [
      finding(
        'get-failed',
        msg`The server lists ${quoted(uri)}, but refused to give it: ${said}.`,
        HANDLE,
      ),
    ];
  }
  // For a URI that we did not make up, an internal error may be the truth.
  if (code === INVALID_PARAMS || (uri !== UNKNOWN_SKILL && code !== RESOURCE_NOT_FOUND)) return [];
  const message =
    code === undefined
      ? msg`The server refused the unknown ${quoted(uri)} with the code left out.`
      : msg`The server refused the unknown ${quoted(uri)} with the code ${code}.`;
  return [
    finding(
      'get-failed',
      message,
      msg`Use the code ${INVALID_PARAMS} for a URI that is no skill of the server.`,
    ),
  ];
}

function manifestText({ isDynamic, manifest }: Skill): string {
  const files = manifest.map(({ uri, digest = null, size = null }) =>
    canonicalJson([uriKey(uri), digest, size]),
  );
  return isDynamic ? 'dynamic' : files.sort().join();
}
