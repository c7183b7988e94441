import { msg } from '@/lib/i18n/text';
import { arrayAt, at, numberAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { INVALID_PARAMS, METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { isErrorResponse } from '@/lib/protocol/message';
import { DIRECTORY_TYPE, READ_DIRECTORY } from '@/lib/protocol/skills';
import { quoted } from '@/lib/text/plain';
import { finding, type SkillFinding } from './finding';
import type { HeldSkill } from './held-skill';
import { pathIn, uriKey } from './uri';

const LIST_CHILDREN = msg`Answer ${READ_DIRECTORY} for each folder of a skill with { "resources": [ … ] }: its files, and its folders with the mimeType "${DIRECTORY_TYPE}". Or remove directoryRead from the capability.`;

/** Judges a response to `resources/directory/read` for a skill's folder, or for a URI in it. */
export function directoryFindings(
  held: HeldSkill,
  params: Json | undefined,
  response: JsonObject,
): SkillFinding[] {
  const uri = stringAt(params, 'uri') ?? '';
  const { folder } = held.skill;
  const path = uriKey(uri) === folder ? '' : pathIn(folder, uri);
  if (path === undefined) return [];
  const children = arrayAt(response.result, 'resources') ?? [];
  const unlisted = children.flatMap((child) => {
    const childUri = stringAt(child, 'uri') ?? '';
    const childPath = pathIn(folder, childUri);
    const isFile = at(child, 'mimeType') !== DIRECTORY_TYPE;
    return childPath !== undefined && isFile && childrenOf(held, childPath).size === 0
      ? held.noteServed(childPath, childUri)
      : [];
  });
  const isFirstPage = at(params, 'cursor') === undefined;
  const own = isFirstPage ? held.note(`folder ${path}`, faultsOf(held, uri, path, response)) : [];
  return [...own, ...unlisted];
}

function faultsOf(
  held: HeldSkill,
  uri: string,
  path: string,
  response: JsonObject,
): SkillFinding[] {
  const fault = (message: string, fix = LIST_CHILDREN): SkillFinding[] => [
    finding('directory-failed', message, fix),
  ];
  const code = numberAt(response.error, 'code');
  if (code === METHOD_NOT_FOUND)
    return fault(
      msg`The server declares directoryRead, but answered ${READ_DIRECTORY} with "Method not found".`,
    );
  if (held.fileAt(path))
    return code === INVALID_PARAMS
      ? []
      : fault(
          msg`Asked to list the file ${quoted(uri)}, the server did not answer with the error ${INVALID_PARAMS}.`,
          msg`Use the code ${INVALID_PARAMS} for a URI that is no folder.`,
        );
  const expected = childrenOf(held, path);
  if (path !== '' && expected.size === 0) return [];
  if (isErrorResponse(response))
    return fault(
      msg`The server refused to list ${quoted(uri)}: ${quoted(stringAt(response.error, 'message') ?? '')}.`,
    );
  const children = arrayAt(response.result, 'resources');
  if (!children) return fault(msg`The result for ${quoted(uri)} has no "resources" array.`);
  if (stringAt(response.result, 'nextCursor') !== undefined) return [];
  const types = new Map(
    children.map((child) => [
      pathIn(held.skill.folder, stringAt(child, 'uri') ?? ''),
      at(child, 'mimeType'),
    ]),
  );
  return [...expected].flatMap((child) => {
    if (!types.has(child)) return fault(msg`The listing of ${quoted(uri)} lacks ${quoted(child)}.`);
    const isUnmarked = !held.fileAt(child) && types.get(child) !== DIRECTORY_TYPE;
    return isUnmarked
      ? fault(msg`The listing of ${quoted(uri)} does not mark ${quoted(child)} as a folder.`)
      : [];
  });
}

/** The paths of the files and folders that the entry puts directly in a folder. */
function childrenOf({ skill }: HeldSkill, folderPath: string): Set<string> {
  const prefix = folderPath === '' ? '' : `${folderPath}/`;
  return new Set(
    skill.manifest.flatMap(({ path }) =>
      path?.startsWith(prefix) ? prefix + (path.slice(prefix.length).split('/', 1)[0] ?? '') : [],
    ),
  );
}
