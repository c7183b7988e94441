import { isJsonContainer, rewriteJson, type Scalar } from '@/lib/json/rewrite';
import type { Json, JsonPath } from '@/lib/json/value';
import { keyOf, partAt, type Part } from '@/lib/masking/message-parts';
import { decodeBase64, encodeBase64 } from '@/lib/protocol/media';
import type { EventOf, TraceEvent } from './events';
import { partInModelBody, streamAt } from './model-texts';

/** One text of an event, with all JSON escapes undone. */
export interface EventText {
  text: string;
  part: Part;
  /** The key, header or flag whose value it is. */
  name: string;
  path: JsonPath;
  isNumber: boolean;
  /** Whether it is a JSON object or array. Unless it is replaced, its own texts follow. */
  isJson?: boolean;
  /** Whether it is in a line of stdout or stderr, which a logger may have wrapped. */
  isOutput: boolean;
  isInResult?: boolean;
  /** Set on a delta of a model's stream. The deltas that have the same value make up one text. */
  stream?: string;
}

type Rewrite = (text: EventText) => string;

const MAX_NESTING = 8;
const MAX_EXACT_DIGITS = 15;
const MAX_BLOB_LENGTH = 10_000_000;
/** The trace's own keys. A key from a later release is treated as data. */
const OWN_KEYS = new Set<unknown>(
  'kind from phase subject method transport protocolVersion reason encoding sse api toolStyle purpose decision tool type level directive side action'.split(
    ' ',
  ),
);

/** These quote the start of a text, which may end in the middle of a secret. */
const EXCERPTS = new Set<unknown>(['diagnosis', 'title', 'mistakes']);

const OUTPUT_KINDS = new Set<unknown>(['stdout', 'stderr', 'view-report']);

/** Rewrites each text of a trace line. A line in which nothing changes is returned as it is. */
export function rewriteEvent(line: string, rewrite: Rewrite): string {
  let eventKind: string | undefined;
  const rewritten = rewriteJson(line, (scalar) => {
    const { kind, text, path, previous = '' } = scalar;
    const [key] = path;
    if (kind !== 'string' || key === 'rawBase64') return text;
    if (key === 'kind') eventKind = text;
    // Our own lines have `kind` before `raw`.
    if (key === 'raw') eventKind ??= (JSON.parse(line) as TraceEvent).kind;
    const isMessage = eventKind === 'frame' || eventKind === 'view-message';
    if (key === 'raw' && isMessage && isJsonContainer(text)) return rewriteFrame(text, rewrite);
    if (key === 'raw' && eventKind === 'model-request' && isJsonContainer(text))
      return rewriteModelBody(text, rewrite);
    if (key === 'raw' && eventKind === 'model-chunk')
      return rewriteChunk(JSON.parse(line) as EventOf<'model-chunk'>, rewrite);
    const name = key === 'headers' && path[2] === 1 ? previous : '';
    const isOutput = OUTPUT_KINDS.has(eventKind) || EXCERPTS.has(key);
    const part = partOfEvent(path, name);
    return rewriteNested({ text, part, name, path, isNumber: false, isOutput }, rewrite, 0);
  });
  if (rewritten === line) return line;
  // `rawBase64` is dropped, because it would still hold the secret.
  return JSON.stringify({ ...(JSON.parse(rewritten) as TraceEvent), rawBase64: undefined });
}

function partOfEvent(path: JsonPath, header: string): Part {
  if (OWN_KEYS.has(path[0]) || path.at(-1) === 'kind') return 'structure';
  if (path[0] === 'parts' && /^(?:type|mimeType)$/.test(keyOf(path))) return 'structure';
  if (path[0] !== 'headers') return 'data';
  if (path[2] === 0 || /^(?:accept|content-type|mcp-(?!param|name))/i.test(header))
    return 'structure';
  return /^mcp-name$/i.test(header) ? 'prose' : 'data';
}

function rewriteFrame(raw: string, rewrite: Rewrite): string {
  return rewriteJson(raw, (scalar) => {
    const part = scalar.kind === 'key' ? 'structure' : partAt(scalar.path);
    const isInResult = scalar.path.slice(0, 2).includes('result');
    return rewriteScalar({ ...textOf(scalar, part, false), isInResult }, rewrite, 0);
  });
}

/** Rewrites a text that stands by itself, such as the sum of a stream's deltas. */
export function rewriteText(text: string, rewrite: Rewrite): string {
  const plain = { name: '', path: [], isNumber: false, isOutput: false };
  return rewriteNested({ text, part: 'data', ...plain }, rewrite, 0);
}

/** A chunk is whole lines of a response. */
function rewriteChunk({ raw, request }: EventOf<'model-chunk'>, rewrite: Rewrite): string {
  const rewriteJsonPart = (json: string): string => {
    const event = JSON.parse(json) as Json;
    return rewriteModelBody(json, rewrite, (path) => {
      const name = streamAt(event, path);
      return name && `${request} ${name}`;
    });
  };
  if (isJsonContainer(raw))
    return raw.startsWith('[') ? rewriteJsonPart(raw) : rewriteModelBody(raw, rewrite);
  return raw.replace(/[^\r\n]+/g, (line) => {
    const [field = ''] = /^\uFEFF?data:/.exec(line) ?? [];
    const data = line.slice(field.length);
    return field && isJsonContainer(data)
      ? field + rewriteJsonPart(data)
      : rewriteText(line, rewrite);
  });
}

function rewriteModelBody(
  json: string,
  rewrite: Rewrite,
  streamOf?: (path: JsonPath) => string | undefined,
): string {
  return rewriteJson(json, (scalar) => {
    const part = scalar.kind === 'key' ? 'structure' : partInModelBody(scalar.path);
    const text = textOf(scalar, part, false);
    const stream = part === 'data' && !text.isNumber ? streamOf?.(scalar.path) : undefined;
    return stream ? rewrite({ ...text, stream }) : rewriteScalar(text, rewrite, 0);
  });
}

/**
 * A client checks a result against its schema, so a number there stays a number. It keeps its length,
 * which is what the bounds of a code ask for.
 */
function rewriteScalar(scalar: EventText, rewrite: Rewrite, depth: number): string | number {
  const { text, isNumber, isInResult } = scalar;
  const rewritten = rewriteNested(scalar, rewrite, depth);
  if (rewritten === text || !isNumber || !isInResult) return rewritten;
  return Number('9'.repeat(Math.min(text.length, MAX_EXACT_DIGITS)));
}

/** A text may itself be JSON, or a text file in base64. Either stays valid. */
function rewriteNested(outer: EventText, rewrite: Rewrite, depth: number): string {
  const { text, part, name, isOutput, isInResult } = outer;
  if (part === 'structure' || depth === MAX_NESTING) return rewrite(outer);
  if (isJsonContainer(text)) {
    const whole = rewrite({ ...outer, isJson: true });
    if (whole !== text) return whole;
    return rewriteJson(text, (scalar) => {
      const inner = textOf(scalar, scalar.kind === 'key' ? 'prose' : part, isOutput);
      return rewriteScalar({ ...inner, isInResult }, rewrite, depth + 1);
    });
  }
  const decoded = name === 'blob' ? textInBlob(text) : undefined;
  if (decoded === undefined) return rewrite(outer);
  const rewritten = rewriteNested({ ...outer, text: decoded, name: '' }, rewrite, depth + 1);
  return rewritten === decoded ? rewrite(outer) : encodeBase64(rewritten);
}

function textOf(scalar: Scalar, part: Part, isOutput: boolean): EventText {
  const { kind, text, path, previous = '' } = scalar;
  // The name comes before the value in `{"name":"PASSWORD","value":"a"}` and `["--token","a"]`.
  const step = path.at(-1);
  const followsName = step === 'value' || (typeof step === 'number' && previous.startsWith('--'));
  const name = kind === 'key' ? '' : (followsName && previous) || keyOf(path);
  return { text, part, name, path, isNumber: kind === 'number', isOutput };
}

function textInBlob(blob: string): string | undefined {
  const bytes = blob.length > MAX_BLOB_LENGTH ? undefined : decodeBase64(blob);
  try {
    return bytes && new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
