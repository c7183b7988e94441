import { msg } from '@/lib/i18n/text';
import { stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { MASK } from '@/lib/masking/redact';
import { isErrorResponse } from '@/lib/protocol/message';
import { excerpt, quoted } from '@/lib/text/plain';
import { formatCount, formatInteger } from '@/lib/text/units';
import { bytesOf, contentFor, textOf } from './file-content';
import { finding, type SkillFinding } from './finding';
import { frontMatterFindings } from './front-matter-findings';
import { DIGEST } from './manifest-findings';
import type { SkillReaders } from './readers';
import type { Skill, SkillFile } from './skill';
import { MAIN_FILE } from './uri';
import { unread, type FileVerdict } from './verdict';

const SAME_BYTES = msg`Hash and serve the same bytes. In Python, use path.read_bytes() for both, and decode them as "utf-8" to serve text`;

/** How a server's text often differs from the file that it hashed. Each entry undoes the change. */
const TEXT_CHANGES: [restore: (text: string) => string, cause: string, fix: string][] = [
  [withCrlf, msg`with CRLF line ends`, msg`${SAME_BYTES}: read_text() changes line ends.`],
  [
    (text) => text.replaceAll('\r\n', '\n'),
    msg`with LF line ends`,
    msg`${SAME_BYTES}. Git may change line ends at checkout.`,
  ],
  [
    (text) => `\uFEFF${text}`,
    msg`with a byte order mark`,
    msg`${SAME_BYTES}: "utf-8-sig" drops the mark.`,
  ],
  [
    (text) => `\uFEFF${withCrlf(text)}`,
    msg`with a byte order mark and CRLF line ends`,
    `${SAME_BYTES}.`,
  ],
  [(text) => `${text}\n`, msg`with a final line break`, msg`Serve the text without trimming it.`],
];

/** Judges the response to a `resources/read` of one of a skill's files. */
export function judgeFile(
  skill: Skill,
  file: SkillFile,
  response: JsonObject,
  readers: SkillReaders,
): FileVerdict {
  const content = isErrorResponse(response) ? undefined : contentFor(response.result, file.uri);
  const bytes = bytesOf(content);
  if (!bytes) return unreadable(file, response, content);

  const read = {
    ...unread(file),
    actualDigest: `sha256:${readers.sha256(bytes)}`,
    actualSize: bytes.length,
  };
  const mismatches = mismatchesOf(read, content, readers);
  const isVerified = file.digest === read.actualDigest && file.size === read.actualSize;
  const findings = [
    ...mismatches,
    ...(file.path === MAIN_FILE ? mainFileFindings(skill, content, readers) : []),
  ];
  return {
    ...read,
    status: mismatches.length > 0 ? 'mismatch' : isVerified ? 'verified' : 'unverifiable',
    findings: findings.map((one) => ({ ...one, file: file.uri })),
  };
}

function whatIsMissing(response: JsonObject, content: Json | undefined): string {
  if (isErrorResponse(response)) return msg`The server answered with an error.`;
  return content === undefined
    ? msg`The result has no contents with that URI.`
    : msg`The contents have neither a text nor a blob in base64.`;
}

function unreadable(file: SkillFile, response: JsonObject, content: Json | undefined): FileVerdict {
  const said = stringAt(response.error, 'message');
  const reason = said === undefined ? whatIsMissing(response, content) : excerpt(said, 200);
  // These are two messages, because only our own reason may be translated.
  const message =
    said === undefined
      ? `${msg`${quoted(file.uri)} could not be read.`} ${reason}`
      : msg`${quoted(file.uri)} could not be read: ${reason}`;
  const fix = msg`Answer resources/read for each file of the skill, with contents that have the URI that was asked for.`;
  const findings = [finding('unreadable-file', message, fix, { file: file.uri })];
  return { ...unread(file), status: 'read-error', reason, findings };
}

function mismatchesOf(
  {
    uri,
    expectedDigest = '',
    expectedSize,
    actualDigest,
    actualSize,
  }: FileVerdict & { actualDigest: string; actualSize: number },
  content: Json | undefined,
  { sha256 }: SkillReaders,
): SkillFinding[] {
  const text = stringAt(content, 'text');
  if (DIGEST.test(expectedDigest) && expectedDigest !== actualDigest) {
    const [, cause, fix] =
      TEXT_CHANGES.find(
        ([restore]) => text !== undefined && `sha256:${sha256(restore(text))}` === expectedDigest,
      ) ?? [];
    const message = cause
      ? msg`The listed digest of ${quoted(uri)} is not that of the text that was served, but of that text ${cause}.`
      : msg`${quoted(uri)} has the digest ${actualDigest}, but its entry lists ${expectedDigest}.`;
    const ifMasked = text?.includes(MASK)
      ? ` ${msg`In an exported trace, ${MASK} may stand for a secret: verify on the server itself.`}`
      : '';
    return [
      finding(
        'digest-mismatch',
        message,
        fix ??
          msg`If the file changed after it was listed, list the skills again. ${SAME_BYTES}.` +
            ifMasked,
      ),
    ];
  }
  if (expectedSize === undefined || expectedSize === actualSize) return [];
  const isOfCharacters =
    text !== undefined && [text.length, Array.from(text).length].includes(expectedSize);
  const [actual, listed] = [formatCount(actualSize, 'byte'), formatInteger(expectedSize)];
  const message = isOfCharacters
    ? msg`${quoted(uri)} has ${actual}, but its entry lists ${listed}, which is the number of its characters.`
    : msg`${quoted(uri)} has ${actual}, but its entry lists ${listed}.`;
  const fix = msg`Count the bytes that the digest covers: len(text.encode()) in Python, Buffer.byteLength(text) in Node.`;
  return [finding('size-mismatch', message, fix)];
}

function mainFileFindings(
  { frontMatter }: Skill,
  content: Json | undefined,
  readers: SkillReaders,
): SkillFinding[] {
  const text = textOf(content);
  if (text === undefined)
    return [
      finding('frontmatter-unparsable', msg`SKILL.md is not UTF-8.`, msg`Save the file as UTF-8.`),
    ];
  return frontMatter ? frontMatterFindings(text, frontMatter, readers.loadYamlParser()) : [];
}

function withCrlf(text: string): string {
  return text.replace(/\r?\n/g, '\r\n');
}
