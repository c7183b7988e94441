import pLimit from 'p-limit';
import { arrayAt, at, stringAt, type JsonObject } from '@/lib/json/value';
import {
  declaresDirectoryRead,
  DIRECTORY_TYPE,
  GET_SKILL,
  READ_DIRECTORY,
} from '@/lib/protocol/skills';
import { UNKNOWN_SKILL } from '@/lib/skills/get-findings';
import type { HeldSkill } from '@/lib/skills/held-skill';
import { foldersAround, MAIN_FILE, pathIn, uriKey } from '@/lib/skills/uri';
import type { Driver } from '@/proxy/driver/driver';
import { MAX_VERIFIED, verifySkill, type ReadBudget } from './verify-skill';

const SKILLS_AT_ONCE = 4;
/** For each skill. */
const MAX_FOLDER_PAGES = 100;
const MAX_UNLISTED_READS = 5;

/**
 * Makes the requests that show whether skills are served as their entries say. The trace's ledger
 * judges the responses. Throws a `Failure` if a request gets no answer.
 */
export async function verifySkills(
  driver: Driver,
  skills: HeldSkill[],
  budget: ReadBudget = { ...MAX_VERIFIED },
): Promise<void> {
  await driver.connected();
  const hasFolders = declaresDirectoryRead(driver.connection.session.capabilities);
  const resources = listedResourcesByFolder(driver);
  const limit = pLimit(SKILLS_AT_ONCE);
  const verify = async (held: HeldSkill): Promise<void> => {
    const { uri, folder, entry } = held.skill;
    if (folder === undefined || budget.files <= 0) return;
    await driver.request(GET_SKILL, { uri });
    if (hasFolders) await walkFolders(driver, held);
    const unlisted = (resources.get(folder) ?? []).filter((one) => isUnlisted(held, one));
    for (const one of unlisted.slice(0, MAX_UNLISTED_READS))
      await driver.request('resources/read', { uri: one });
    // The files come last, so that a skill is not shown as verified while a request is still to come.
    await verifySkill(driver, entry, budget);
  };
  try {
    await limit.map(skills, verify);
  } finally {
    limit.clearQueue();
  }
}

/** Asks for what does not exist, to see how the server refuses. */
export async function probeRefusals(driver: Driver, [first]: HeldSkill[]): Promise<void> {
  await driver.request(GET_SKILL, { uri: UNKNOWN_SKILL });
  if (first?.fileAt(MAIN_FILE) && declaresDirectoryRead(driver.connection.session.capabilities))
    await driver.request(READ_DIRECTORY, { uri: first.skill.uri });
}

async function walkFolders(driver: Driver, { skill }: HeldSkill): Promise<void> {
  const requests: JsonObject[] = [{ uri: skill.uri.slice(0, -`/${MAIN_FILE}`.length) }];
  const seen = new Set<string>();
  for (const [index, params] of requests.entries()) {
    if (index >= MAX_FOLDER_PAGES) return;
    const { result } = await driver.request(READ_DIRECTORY, params);
    const cursor = stringAt(result, 'nextCursor');
    if (cursor !== undefined) requests.push({ ...params, cursor });
    for (const child of arrayAt(result, 'resources') ?? []) {
      const uri = stringAt(child, 'uri') ?? '';
      const isFolder =
        at(child, 'mimeType') === DIRECTORY_TYPE && pathIn(skill.folder, uri) !== undefined;
      if (isFolder && !seen.has(uriKey(uri))) requests.push({ uri });
      seen.add(uriKey(uri));
    }
  }
}

/** `resources/list` may name a file that an entry leaves out. Reading it shows whether it is served. */
function listedResourcesByFolder({
  connection: { trace, catalog },
}: Driver): Map<string, string[]> {
  const byFolder = new Map<string, string[]>();
  for (const resource of trace.listedItems('resources', catalog.lists.resources.pages)) {
    const uri = stringAt(resource, 'uri');
    if (uri === undefined || at(resource, 'mimeType') === DIRECTORY_TYPE) continue;
    for (const folder of foldersAround(uri)) {
      const uris = byFolder.get(folder) ?? [];
      if (uris.push(uri) === 1) byFolder.set(folder, uris);
    }
  }
  return byFolder;
}

function isUnlisted(held: HeldSkill, uri: string): boolean {
  const path = pathIn(held.skill.folder, uri);
  return held.skill.manifest.length > 0 && path !== undefined && !held.fileAt(path);
}
