import type { JsonPath } from '@/lib/json/value';

/**
 * What an export may do to a text. `structure` is never altered. `prose` describes the server, so it
 * loses only what is certain to be a secret. `data` loses anything that may be one.
 */
export type Part = 'structure' | 'prose' | 'data';

// A path is matched as its steps, each followed by a space. An index is written as `*`.

const DEEPEST_STEP = 10;
/** A batch, a task's result and a round of input hold what would otherwise be a message. */
const WRAPPERS: [RegExp, string][] = [
  [/^\* /, ''],
  [/^(?:result|params) (?=(?:result|error) )/, ''],
  [/^(?:result|params) inputRequests \S+ /, ''],
  [/^params inputResponses \S+ /, 'result '],
  // A view is given its tool's definition.
  [/^result hostContext toolInfo tool /, 'result tools * '],
];
const ENVELOPE =
  /^(?:jsonrpc|id|method|error code) $|^(?:params|result) (?:_meta (?:progressToken|io\.modelcontextprotocol\/\S+)|capabilities|supportedVersions|(?:client|server)Info (?:name|version)|(?:task |tasks \* )?(?:taskId|status|createdAt|lastUpdatedAt)|name|protocolVersion|level|requestId|progressToken|cursor|nextCursor|resultType|cacheScope|action|mode|role|stopReason|elicitationId|ref (?:type|name)|argument name) /;
const BLOCK_FIELD =
  /^(?:params|result) (?:messages \* (?:content (?:\* )?)?|contents? \* )(?:resource |annotations )?(?:type|mimeType|role|id|toolUseId|audience \*|lastModified) $/;
const DEFINITION = /^(?:params|result) (?:(?:tools|prompts) \*|requestedSchema) /;
const DESCRIPTION =
  /^(?:params|result) (?:(?:resources|resourceTemplates) \*|instructions|(?:client|server)Info|(?:ref |contents \* )?uri) /;
/** These say nothing about what a schema accepts. FastMCP lists `key: str = API_KEY` as a default. */
const ANNOTATIONS = new Set(['description', 'title', 'default', 'examples', 'src']);

/** The part of a JSON-RPC message or batch that the value at this path belongs to. */
export function partAt(path: JsonPath): Part {
  const steps = path
    .slice(0, DEEPEST_STEP)
    .map((step) => (typeof step === 'number' ? '* ' : `${step.replace(/[\s*]|^$/g, '_')} `));
  const place = WRAPPERS.reduce(
    (text, [wrapper, rest]) => text.replace(wrapper, rest),
    steps.join(''),
  );
  if (ENVELOPE.test(place) || BLOCK_FIELD.test(place)) return 'structure';
  if (DEFINITION.test(place))
    return ANNOTATIONS.has(keyOf(path)) || place.includes('* _meta ') ? 'prose' : 'structure';
  return DESCRIPTION.test(place) ? 'prose' : 'data';
}

/** The key of a value, or of the array that holds it. */
export function keyOf(path: JsonPath): string {
  return path.slice(-3).findLast((step) => typeof step === 'string') ?? '';
}
