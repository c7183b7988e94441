import { ResourceSchema } from '@modelcontextprotocol/core';
import * as z from 'zod';
import { withoutUndefined } from '@/lib/config/shape';
import { arrayAt, at, withPlainNumbers, type Json } from '@/lib/json/value';
import {
  declaresDirectoryRead,
  GET_SKILL,
  READ_DIRECTORY,
  SKILLS_EXTENSION,
} from '@/lib/protocol/skills';
import type { Driver } from '@/proxy/driver/driver';
import type { OfficialFlags } from './arguments';
import { OfficialError } from './official-error';
import { normalized, requireFlag, resultOf, type Output, type Work } from './work';

// These schemas give the official Inspector's order of keys.
const anything = z.unknown().optional();
const FILE = z.looseObject({ uri: anything, digest: anything, size: anything });
const ENTRY = z.looseObject({
  uri: anything,
  frontmatter: z.looseObject({ name: anything, description: anything }),
  resources: z.union([z.string(), z.array(FILE)]),
});
const CACHE_HINTS = { ttlMs: z.int().min(0), cacheScope: z.enum(['public', 'private']) };

export function skillList(flags: OfficialFlags): Work {
  return async (driver) => {
    await requireSkills(driver);
    const skills = arrayAt(await driver.list('skills'), 'skills') ?? [];
    if (!flags.verify) return { result: { skills: skills.map((one) => normalized(one, ENTRY)) } };
    const { catalog, trace } = driver.connection;
    for (const page of catalog.lists.skills.pages)
      requireShape(driver, trace.resultAt(page) ?? null, {});
    return verified(driver, skills, flags);
  };
}

export function skillGet(flags: OfficialFlags): Work {
  const uri = requireFlag(flags.uri, '--uri');
  return async (driver) => {
    await requireSkills(driver);
    const result = await resultOf(
      driver,
      GET_SKILL,
      { uri },
      resultSchema(driver, { skill: ENTRY }),
    );
    if (!flags.verify) return { result };
    requireShape(driver, result, { skill: z.looseObject({}) });
    return verified(driver, [at(result, 'skill') ?? null], flags);
  };
}

export function directoryRead({ uri: given, cursor }: OfficialFlags): Work {
  const uri = requireFlag(given, '--uri');
  return async (driver) => {
    if (!declaresDirectoryRead(driver.connection.session.capabilities))
      throw new OfficialError(
        'error',
        `The server does not declare directoryRead in the extension ${SKILLS_EXTENSION}, so a client may not send ${READ_DIRECTORY}.`,
      );
    const schema = resultSchema(driver, {
      resources: z.array(ResourceSchema),
      nextCursor: anything,
    });
    const params = withoutUndefined({ uri, cursor });
    return { result: await resultOf(driver, READ_DIRECTORY, params, schema) };
  };
}

async function requireSkills(driver: Driver): Promise<void> {
  if (await driver.declares('skills')) return;
  throw new OfficialError(
    'skills_unsupported',
    `The server does not declare the extension ${SKILLS_EXTENSION} in its capabilities.`,
  );
}

function resultSchema(driver: Driver, shape: z.ZodRawShape): z.ZodType {
  return z.looseObject({ ...shape, ...(driver.connection.session.isModern && CACHE_HINTS) });
}

/** `--verify` must not pass a result that a host would refuse as a whole. */
function requireShape(driver: Driver, result: Json, shape: z.ZodRawShape): void {
  const { error } = resultSchema(driver, shape).safeParse(withPlainNumbers(result));
  if (!error) return;
  const faults = error.issues.map(
    ({ path, message }) => `${path.join('.') || 'result'}: ${message}.`,
  );
  throw new OfficialError('error', `The server's result is malformed. ${faults.join(' ')}`);
}

async function verified(driver: Driver, entries: Json[], flags: OfficialFlags): Promise<Output> {
  return (await import('./verify')).verifyEntries(driver, entries, flags);
}
