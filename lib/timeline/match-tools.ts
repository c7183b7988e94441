import { objectAt } from '@/lib/json/value';
import { keepsName, prefixOf, resemblesName } from './names';
import type { OfferedTool, Tool, ToolMatch } from './tools';

/** Two descriptions that begin with this many equal characters are taken to have one source. */
const TELLING_LENGTH = 40;
/** The mark that a host leaves where it cut a text. */
const CUT_MARK = / ?(?:…|\.{3}).{0,30}$/;

interface Candidate extends ToolMatch {
  score: number;
}

/**
 * Says which offered tool stands for which listed one. A name alone never decides, because a host
 * has tools of its own, such as `read_file`. A server that the host runs twice matches twice.
 */
export function matchTools(listed: Tool[], offered: OfferedTool[]): ToolMatch[] {
  const described = assign(candidates(listed, offered, scoreByDescription));
  const prefixes = new Set(described.map(prefixIn));
  const named = candidates(
    listed.filter((tool) => !described.some((match) => match.listed === tool)),
    offered.filter((tool) => !described.some((match) => match.offered === tool)),
    (match) => scoreByName(match, prefixes),
  );
  return [...described, ...assign(named)].sort(
    (a, b) => listed.indexOf(a.listed) - listed.indexOf(b.listed),
  );
}

/** Whether an offered tool could be this one with another description. That is too little for a match. */
export function mayBeOffered(listed: Tool, offered: OfferedTool[]): boolean {
  return offered.some((tool) => {
    const match = { listed, offered: tool };
    return isPrefixed(match) && hasArgumentsOf(match);
  });
}

function candidates(
  listed: Tool[],
  offered: OfferedTool[],
  scoreOf: (match: ToolMatch) => number,
): Candidate[] {
  return listed.flatMap((tool) =>
    offered.flatMap((other) => {
      const score = scoreOf({ listed: tool, offered: other });
      return score > 0 ? { listed: tool, offered: other, score } : [];
    }),
  );
}

/** Among equals the last tool wins, as it does in a host that gives two tools one name. */
function assign(all: Candidate[]): ToolMatch[] {
  const best = all.toReversed().sort((a, b) => b.score - a.score);
  const matches = new Map<OfferedTool, Tool>();
  const scores = new Map<Tool, number>();
  for (const { listed, offered, score } of best) {
    if (matches.has(offered) || scores.has(listed)) continue;
    matches.set(offered, listed);
    scores.set(listed, score);
  }
  for (const { listed, offered, score } of best)
    if (
      !matches.has(offered) &&
      score === scores.get(listed) &&
      keepsName(listed.name, offered.name)
    )
      matches.set(offered, listed);
  return Array.from(matches, ([offered, listed]) => ({ listed, offered }));
}

function scoreByDescription(match: ToolMatch): number {
  const [listed, offered] = [match.listed.description, match.offered.description];
  if (listed === '' || offered === '') return 0;
  const isWhole = offered.includes(listed);
  if (!isWhole && !isStartOf(listed, offered)) return 0;
  const [name, hasArguments] = [nameScore(match), hasArgumentsOf(match)];
  // A short description, such as "Search", can be part of any other.
  const isTelling =
    offered === listed || Math.min(sizeOf(listed), sizeOf(offered)) >= TELLING_LENGTH;
  const isEnough = isTelling
    ? name > 0 || (hasArguments && isWhole && listed.length >= TELLING_LENGTH / 2)
    : name > 0 &&
      hasArguments &&
      (offered.endsWith(listed) || isNamedForServer(match) || (!isWhole && isPrefixed(match)));
  if (!isEnough) return 0;
  return (offered === listed ? 3 : isWhole ? 2 : 1) + name + (hasArguments ? 2 : 0);
}

/** For a tool whose description is absent or was replaced. `prefixes` are those of its siblings. */
function scoreByName(match: ToolMatch, prefixes: Set<string | undefined>): number {
  const { listed, offered } = match;
  const name = nameScore(match);
  if (name === 0) return 0;
  const prefix = prefixIn(match);
  if (prefix && prefixes.has(prefix)) return name + 3;
  if (!hasArgumentsOf(match)) return 0;
  if (listed.description !== '' && offered.description !== '') return 0;
  if ([...prefixes].some((known) => known && fullNameOf(offered).startsWith(known))) return name;
  const isPlausible =
    prefixes.size > 0
      ? prefixes.has(prefix) && offered.description === ''
      : offered.description === '' || isNamedForServer(match);
  return prefix !== undefined && isPlausible ? name : 0;
}

function isStartOf(listed: string, offered: string): boolean {
  const kept = offered[0] === listed[0] ? offered.replace(CUT_MARK, '') : '';
  return (
    (kept !== '' && listed.startsWith(kept)) ||
    (listed.length >= TELLING_LENGTH && offered.includes(listed.slice(0, TELLING_LENGTH)))
  );
}

function nameScore({ listed, offered }: ToolMatch): number {
  if (offered.name.endsWith(listed.name)) return 3;
  if (prefixOf(listed.name, offered.name) !== undefined) return 2;
  return resemblesName(listed.name, offered.name) ? 1 : 0;
}

/** A host may add arguments, and a deferred tool shows none. */
function hasArgumentsOf({ listed, offered }: ToolMatch): boolean {
  if (offered.schema === undefined) return true;
  const given = objectAt(offered.schema, 'properties') ?? {};
  return Object.keys(objectAt(listed.schema, 'properties') ?? {}).every((name) =>
    Object.hasOwn(given, name),
  );
}

/** A Chinese character says as much as several letters, and so do its bytes. */
function sizeOf(description: string): number {
  return new TextEncoder().encode(description.slice(0, TELLING_LENGTH)).length;
}

/** A host gives its own tools no prefix. */
function isPrefixed(match: ToolMatch): boolean {
  return Boolean(prefixIn(match));
}

/** Whether the name has a mark that hosts give only to servers' tools. */
function isNamedForServer({ offered }: ToolMatch): boolean {
  return /mcp|__/i.test(fullNameOf(offered));
}

function prefixIn({ listed, offered }: ToolMatch): string | undefined {
  return prefixOf(listed.name, fullNameOf(offered));
}

function fullNameOf({ namespace, name }: OfferedTool): string {
  return namespace === undefined ? name : `${namespace}.${name}`;
}
